#include "server/http/local_call.h"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <utility>

#include "absl/time/clock.h"
#include "server/support/refusal.h"

namespace citecast {
namespace {

// How often a waiting call looks for its client.
constexpr absl::Duration kTick = absl::Milliseconds(100);

}  // namespace

// One operation is in the queue at a time.
struct LocalCall::State {
  // Whether the operation succeeded.
  bool Await() {
    void* tag = nullptr;
    bool succeeded = false;
    queue.Next(&tag, &succeeded);
    return succeeded;
  }

  absl::Status Finish() {
    grpc::Status status;
    stream->Finish(&status, this);
    Await();
    if (context.GetServerTrailingMetadata().contains(kRetryAfterKey))
      return BusyError(status.error_message());
    if (status.error_code() == grpc::StatusCode::CANCELLED)
      return absl::UnavailableError("the server is stopping");
    // The two libraries number their codes alike.
    return {static_cast<absl::StatusCode>(status.error_code()),
            status.error_message()};
  }

  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
  std::function<bool()> abandoned;
  grpc::ByteBuffer message;
  bool reading = false;
  std::optional<absl::Status> end;
};

LocalCall::LocalCall(const std::shared_ptr<grpc::Channel>& channel,
                     Request request)
    : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.abandoned = std::move(request.abandoned);
  if (request.authorization)
    state.context.AddMetadata("authorization", *request.authorization);
  // The metadata then goes with the message, and the start queues nothing.
  state.context.set_initial_metadata_corked(true);
  state.stream = grpc::GenericStub(channel).PrepareCall(
      &state.context, request.method, &state.queue);
  state.stream->StartCall(nullptr);
  const grpc::Slice bytes(request.message);
  state.stream->WriteLast(grpc::ByteBuffer(&bytes, 1), {}, &state);
  state.Await();
}

LocalCall::~LocalCall() {
  State& state = *state_;
  if (!state.end) {
    state.context.TryCancel();
    if (state.reading) state.Await();
    state.Finish().IgnoreError();
  }
  state.queue.Shutdown();
  state.Await();
}

absl::StatusOr<std::optional<std::string>> LocalCall::Read(
    absl::Duration patience) {
  State& state = *state_;
  const absl::Time deadline = absl::Now() + patience;
  while (!state.end) {
    if (!std::exchange(state.reading, true))
      state.stream->Read(&state.message, &state);
    void* tag = nullptr;
    bool received = false;
    if (state.queue.AsyncNext(&tag, &received,
                              absl::ToChronoTime(absl::Now() + kTick)) ==
        grpc::CompletionQueue::TIMEOUT) {
      if (state.abandoned()) return absl::CancelledError("the client has left");
      if (absl::Now() >= deadline) return absl::DeadlineExceededError("");
      continue;
    }
    state.reading = false;
    if (grpc::Slice bytes;
        received && state.message.DumpToSingleSlice(&bytes).ok()) {
      return std::string(bytes.begin(), bytes.end());
    }
    state.end = state.Finish();
  }
  if (!state.end->ok()) return *state.end;
  return std::nullopt;
}

}  // namespace citecast
