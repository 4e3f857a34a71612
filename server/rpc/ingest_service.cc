#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "citecast/v1/ingest.grpc.pb.h"
#include "core/base/status_macros.h"
#include "core/events/validate.h"
#include "proto/convert/events.h"
#include "server/rpc/raw_request.pb.h"
#include "server/rpc/services.h"

namespace citecast {
namespace {

using rpc::RawSubmitRequest;

constexpr int kMaxEvents = 100'000;
// What the least event takes on its way through the queue.
constexpr size_t kEventBytes = 1024;
// Keeps a response within gRPC's usual limit of 4 MiB.
constexpr size_t kErrorBytes = 1 << 20;

Event Parse(const std::string& bytes) {
  v1::Event message;
  const bool parsed = message.ParseFromString(bytes);
  Event event = FromProto(message);
  if (parsed) return event;
  // Parsing stops just after text that is not UTF-8, so a check can name it.
  const absl::Status fault = Validate(event);
  return {
      MalformedEvent{absl::StrContains(fault.message(), "UTF-8")
                         ? std::string(fault.message())
                         : "event: not a well-formed Event with UTF-8 text"}};
}

class IngestService final : public v1::IngestService::Service {
 public:
  // Replaces the generated handlers, in the order of the .proto file, by ones
  // that take raw requests.
  explicit IngestService(Backend backend) : backend_(backend) {
    MarkMethodStreamed(
        0, new grpc::internal::StreamedUnaryHandler<grpc::ByteBuffer,
                                                    v1::SubmitResponse>(
               [this](grpc::ServerContext* context, auto* call) {
                 return Handle(backend_, context, {"Submit", Role::kWrite},
                               [&] { return SubmitOne(*context, *call); });
               }));
    MarkMethodStreamed(
        1, new grpc::internal::BidiStreamingHandler<
               IngestService, grpc::ByteBuffer, v1::SubmitStreamResponse>(
               [this](IngestService* /*service*/, grpc::ServerContext* context,
                      auto* call) {
                 return Handle(backend_, context,
                               {"SubmitStream", Role::kWrite, true},
                               [&] { return SubmitMany(*context, *call); });
               },
               this));
  }

 private:
  absl::Status SubmitOne(
      const grpc::ServerContext& context,
      grpc::ServerUnaryStreamer<grpc::ByteBuffer, v1::SubmitResponse>& call)
      const {
    grpc::ByteBuffer request;
    if (!call.Read(&request))
      return absl::InvalidArgumentError("the request cannot be read");
    v1::SubmitResponse response;
    RETURN_IF_ERROR(Apply(context, request, /*waits=*/false, response));
    call.WriteLast(response, {});
    return absl::OkStatus();
  }

  absl::Status SubmitMany(
      const grpc::ServerContext& context,
      grpc::ServerReaderWriter<v1::SubmitStreamResponse, grpc::ByteBuffer>&
          call) const {
    for (grpc::ByteBuffer request; call.Read(&request);) {
      RETURN_IF_ERROR(backend_.gate.state());
      v1::SubmitStreamResponse response;
      RETURN_IF_ERROR(Apply(context, request, /*waits=*/true, response));
      if (!call.Write(response)) return absl::CancelledError();
    }
    return absl::OkStatus();
  }

  template <typename Response>
  absl::Status Apply(const grpc::ServerContext& context,
                     grpc::ByteBuffer& message, bool waits,
                     Response& response) const {
    // Left to gRPC, a malformed message would look like the end of a stream.
    RawSubmitRequest request;
    if (!grpc::SerializationTraits<RawSubmitRequest>::Deserialize(&message,
                                                                  &request)
             .ok()) {
      return absl::InvalidArgumentError(
          "the request is not a well-formed message");
    }
    if (request.events_size() > kMaxEvents) {
      return absl::InvalidArgumentError(
          absl::StrCat("events: ", request.events_size(),
                       " in one request is over the limit of ", kMaxEvents));
    }
    const Ingest::Caller caller{
        .bytes =
            4 * request.ByteSizeLong() + kEventBytes * request.events_size(),
        .waits = waits,
        .cancelled = [&] { return context.IsCancelled(); }};
    ASSIGN_OR_RETURN(const Engine::Submitted submitted,
                     backend_.ingest.Submit(caller, [&] {
                       std::vector<Event> events;
                       events.reserve(request.events_size());
                       for (const std::string& bytes : request.events())
                         events.push_back(Parse(bytes));
                       return events;
                     }));
    size_t error_bytes = 0;
    for (const Receipt& receipt : submitted.receipts) {
      v1::Receipt& out = *response.add_receipts() = ToProto(receipt);
      if ((error_bytes += out.error().size()) > kErrorBytes) {
        out.set_error(out.error().substr(0, out.error().find(':')));
      }
    }
    response.set_sequence(submitted.sequence);
    return absl::OkStatus();
  }

  const Backend backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewIngestService(Backend backend) {
  return std::make_unique<IngestService>(backend);
}

}  // namespace citecast
