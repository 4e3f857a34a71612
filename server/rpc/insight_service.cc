#include <limits>

#include "citecast/v1/insight.grpc.pb.h"
#include "server/rpc/reports.h"
#include "server/rpc/services.h"
#include "server/rpc/status.h"

namespace citecast {
namespace {

class InsightService final : public v1::InsightService::Service {
 public:
  explicit InsightService(const Engine& engine) : engine_(engine) {}

  grpc::Status GetStatus(grpc::ServerContext* /*context*/,
                         const v1::GetStatusRequest* /*request*/,
                         v1::GetStatusResponse* response) override {
    *response = ToProto(engine_.GetStatus());
    return grpc::Status::OK;
  }

  grpc::Status GetModel(grpc::ServerContext* /*context*/,
                        const v1::GetModelRequest* /*request*/,
                        v1::GetModelResponse* response) override {
    *response = ToProto(engine_.GetModel());
    return grpc::Status::OK;
  }

  grpc::Status ListUpdates(grpc::ServerContext* /*context*/,
                           const v1::ListUpdatesRequest* request,
                           v1::ListUpdatesResponse* response) override {
    const size_t limit = request->limit() == 0
                             ? std::numeric_limits<size_t>::max()
                             : request->limit();
    for (const UpdateReport& update :
         engine_.ListUpdates(request->after(), limit)) {
      *response->add_updates() = ToProto(update);
    }
    return grpc::Status::OK;
  }

  grpc::Status GetPaper(grpc::ServerContext* /*context*/,
                        const v1::GetPaperRequest* request,
                        v1::GetPaperResponse* response) override {
    const absl::StatusOr<PaperReport> paper = engine_.GetPaper(request->id());
    if (!paper.ok()) return ToGrpcStatus(paper.status());
    *response = ToProto(*paper);
    return grpc::Status::OK;
  }

 private:
  const Engine& engine_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewInsightService(const Engine& engine) {
  return std::make_unique<InsightService>(engine);
}

}  // namespace citecast
