#include <limits>

#include "citecast/v1/admin.grpc.pb.h"
#include "server/rpc/reports.h"
#include "server/rpc/services.h"

namespace citecast {
namespace {

class AdminService final : public v1::AdminService::Service {
 public:
  explicit AdminService(Engine& engine) : engine_(engine) {}

  grpc::Status Update(grpc::ServerContext* /*context*/,
                      const v1::UpdateRequest* /*request*/,
                      v1::UpdateResponse* response) override {
    const Engine::Submitted submitted = engine_.Apply({Event{UpdateEvent{}}});
    response->set_sequence(submitted.sequence);
    if (const uint32_t number = submitted.receipts[0].update; number != 0) {
      *response->mutable_update() = ToProto(
          engine_.ListUpdates(number - 1, std::numeric_limits<size_t>::max())
              .front());
    }
    return grpc::Status::OK;
  }

 private:
  Engine& engine_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewAdminService(Engine& engine) {
  return std::make_unique<AdminService>(engine);
}

}  // namespace citecast
