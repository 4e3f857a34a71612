#include "client/bulk_writer.h"

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "citecast/v1/ingest.grpc.pb.h"
#include "client/connection.h"
#include "client/retrier.h"
#include "core/base/status_macros.h"
#include "google/protobuf/io/coded_stream.h"

namespace citecast {
namespace {

constexpr size_t kMaxMessageBytes = size_t{4} << 20;
constexpr size_t kBatchBytes = size_t{1} << 20;
// Leaves each receipt 4 KiB of the response.
constexpr size_t kBatchEvents = 1024;
constexpr size_t kBatchesAhead = 4;

// With its tag and length.
size_t BytesInBatch(const v1::Event& event) {
  const size_t bytes = event.ByteSizeLong();
  return 1 + google::protobuf::io::CodedOutputStream::VarintSize64(bytes) +
         bytes;
}

v1::Receipt TooLarge(size_t bytes) {
  v1::Receipt receipt;
  receipt.set_outcome(v1::OUTCOME_REJECTED);
  receipt.set_error(absl::StrCat("event: ", bytes,
                                 " bytes is over the message limit of ",
                                 kMaxMessageBytes));
  return receipt;
}

absl::Status MissingReceipts() {
  return absl::InternalError(
      "the server did not give a receipt for each event");
}

}  // namespace

// One SubmitStream call. Writes and reads each have a thread, so that neither
// can block the other, and the caller waits only where a timeout applies.
class BulkWriter::Stream {
 public:
  using Request = std::shared_ptr<const v1::SubmitStreamRequest>;

  explicit Stream(const Connection& connection)
      : timeout_(connection.options.timeout),
        stub_(connection.channel),
        context_(connection.NewContext()),
        call_(stub_.SubmitStream(context_.get())),
        writer_([this] { WriteRequests(); }),
        reader_([this] { ReadResponses(); }) {}

  ~Stream() {
    if (!reader_.joinable()) return;
    context_->TryCancel();
    Close();
  }

  const grpc::ClientContext& context() const { return *context_; }

  // A failure shows as a missing response. Null says that no more will come.
  void Send(Request request) {
    const absl::MutexLock lock(&mutex_);
    requests_.push_back(std::move(request));
  }

  // Waits for the next response. Empty once the call has ended or timed out.
  std::optional<v1::SubmitStreamResponse> Receive() {
    const auto ready = [this] { return !responses_.empty() || ended_; };
    const absl::MutexLock lock(&mutex_);
    timed_out_ = !mutex_.AwaitWithTimeout(absl::Condition(&ready), timeout_);
    if (responses_.empty()) return std::nullopt;
    v1::SubmitStreamResponse response = std::move(responses_.front());
    responses_.pop_front();
    return response;
  }

  // Returns how the call ended. Call it once, after an empty Receive().
  grpc::Status Close() {
    if (timed_out_) context_->TryCancel();
    reader_.join();
    writer_.join();
    const grpc::Status status = call_->Finish();
    return timed_out_ ? grpc::Status(grpc::StatusCode::DEADLINE_EXCEEDED, "")
                      : status;
  }

 private:
  Request NextRequest() {
    const auto ready = [this] { return !requests_.empty() || ended_; };
    const absl::MutexLock lock(&mutex_, absl::Condition(&ready));
    if (ended_) return nullptr;
    Request request = std::move(requests_.front());
    requests_.pop_front();
    return request;
  }

  void WriteRequests() {
    while (const Request request = NextRequest()) {
      if (!call_->Write(*request)) return;
    }
    call_->WritesDone();
  }

  void ReadResponses() {
    while (true) {
      v1::SubmitStreamResponse response;
      const bool read = call_->Read(&response);
      const absl::MutexLock lock(&mutex_);
      ended_ = !read;
      if (ended_) return;
      responses_.push_back(std::move(response));
    }
  }

  const absl::Duration timeout_;
  v1::IngestService::Stub stub_;
  const std::unique_ptr<grpc::ClientContext> context_;
  const std::unique_ptr<grpc::ClientReaderWriter<v1::SubmitStreamRequest,
                                                 v1::SubmitStreamResponse>>
      call_;
  bool timed_out_ = false;
  absl::Mutex mutex_;
  std::deque<Request> requests_;
  std::deque<v1::SubmitStreamResponse> responses_;
  bool ended_ = false;
  std::thread writer_;
  std::thread reader_;
};

BulkWriter::BulkWriter(const Client& client)
    : connection_(client.connection_) {}

BulkWriter::~BulkWriter() = default;

absl::Status BulkWriter::Write(v1::Event event, OnReceipt on_receipt) {
  if (!status_.ok()) return status_;
  const size_t bytes = BytesInBatch(event);
  if (bytes > kMaxMessageBytes) {
    on_receipt(TooLarge(bytes));
    return absl::OkStatus();
  }
  if (batch_bytes_ + bytes > kBatchBytes ||
      batch_callbacks_.size() == kBatchEvents) {
    SendBatch();
    status_ = AwaitReceipts(kBatchesAhead);
  }
  *batch_.add_events() = std::move(event);
  batch_bytes_ += bytes;
  batch_callbacks_.push_back(std::move(on_receipt));
  return status_;
}

absl::StatusOr<uint64_t> BulkWriter::Finish() {
  if (!status_.ok()) return status_;
  SendBatch();
  status_ = AwaitReceipts(0);
  if (!status_.ok()) return status_;
  if (stream_) {
    // Every event has its receipt, so how the call ends does not matter.
    stream_->Send(nullptr);
    stream_->Receive();
    stream_.reset();
  }
  status_ = absl::FailedPreconditionError("the writer has finished");
  return sequence_;
}

void BulkWriter::SendBatch() {
  if (batch_callbacks_.empty()) return;
  unanswered_.push_back(
      {std::make_shared<v1::SubmitStreamRequest>(std::exchange(batch_, {})),
       std::exchange(batch_callbacks_, {})});
  batch_bytes_ = 0;
  if (stream_) {
    stream_->Send(unanswered_.back().request);
  } else {
    OpenStream();
  }
}

void BulkWriter::OpenStream() {
  stream_ = std::make_unique<Stream>(*connection_);
  for (const Batch& batch : unanswered_) stream_->Send(batch.request);
}

absl::StatusOr<v1::SubmitStreamResponse> BulkWriter::AwaitResponse() {
  Retrier retrier(*connection_);
  while (true) {
    std::optional<v1::SubmitStreamResponse> response = stream_->Receive();
    if (response) return *std::move(response);
    const grpc::Status status = stream_->Close();
    if (status.ok()) return MissingReceipts();
    const bool safe = std::all_of(
        unanswered_.begin(), unanswered_.end(), [](const Batch& batch) {
          return RepeatOf(batch.request->events()) == Repeat::kSafe;
        });
    RETURN_IF_ERROR(retrier.AwaitRetry(status, stream_->context(),
                                       safe ? Repeat::kSafe : Repeat::kUnsafe));
    OpenStream();
  }
}

absl::Status BulkWriter::AwaitReceipts(size_t batches) {
  for (; unanswered_.size() > batches; unanswered_.pop_front()) {
    const std::vector<OnReceipt>& callbacks = unanswered_.front().callbacks;
    ASSIGN_OR_RETURN(const v1::SubmitStreamResponse response, AwaitResponse());
    if (std::cmp_not_equal(response.receipts_size(), callbacks.size())) {
      return MissingReceipts();
    }
    auto callback = callbacks.begin();
    for (const v1::Receipt& receipt : response.receipts()) {
      (*callback++)(receipt);
    }
    sequence_ = response.sequence();
  }
  return absl::OkStatus();
}

}  // namespace citecast
