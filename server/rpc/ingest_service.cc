#include <vector>

#include "absl/time/clock.h"
#include "citecast/v1/ingest.grpc.pb.h"
#include "proto/convert/events.h"
#include "server/rpc/services.h"

namespace citecast {
namespace {

class IngestService final : public v1::IngestService::Service {
 public:
  explicit IngestService(Engine& engine) : engine_(engine) {}

  grpc::Status Submit(grpc::ServerContext* /*context*/,
                      const v1::SubmitRequest* request,
                      v1::SubmitResponse* response) override {
    Apply(*request, *response);
    return grpc::Status::OK;
  }

  grpc::Status SubmitStream(
      grpc::ServerContext* /*context*/,
      grpc::ServerReaderWriter<v1::SubmitStreamResponse,
                               v1::SubmitStreamRequest>* stream) override {
    for (v1::SubmitStreamRequest request; stream->Read(&request);) {
      v1::SubmitStreamResponse response;
      Apply(request, response);
      if (!stream->Write(response)) return grpc::Status::CANCELLED;
    }
    return grpc::Status::OK;
  }

 private:
  template <typename Request, typename Response>
  void Apply(const Request& request, Response& response) {
    const absl::Time now = absl::Now();
    std::vector<Event> events;
    events.reserve(request.events_size());
    for (const v1::Event& event : request.events()) {
      events.emplace_back(FromProto(event)).received = now;
    }
    const Engine::Submitted submitted = engine_.Apply(events);
    for (const Receipt& receipt : submitted.receipts) {
      *response.add_receipts() = ToProto(receipt);
    }
    response.set_sequence(submitted.sequence);
  }

  Engine& engine_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewIngestService(Engine& engine) {
  return std::make_unique<IngestService>(engine);
}

}  // namespace citecast
