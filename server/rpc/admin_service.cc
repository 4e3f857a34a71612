#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "citecast/v1/admin.grpc.pb.h"
#include "core/base/status_macros.h"
#include "server/rpc/reports.h"
#include "server/rpc/services.h"
#include "server/storage/backup.h"

namespace citecast {
namespace {

class AdminService final : public v1::AdminService::Service {
 public:
  explicit AdminService(Backend backend) : backend_(backend) {}

  grpc::Status Update(grpc::ServerContext* context,
                      const v1::UpdateRequest* /*request*/,
                      v1::UpdateResponse* response) override {
    return Handle(backend_, context, {"Update", Role::kAdmin}, [&] {
      ASSIGN_OR_RETURN(const Engine::Submitted submitted,
                       Submit(*context, {UpdateEvent{}}));
      response->set_sequence(submitted.sequence);
      if (const uint32_t number = submitted.receipts[0].update; number != 0) {
        *response->mutable_update() = ToProto(
            backend_.engine()
                .ListUpdates(number - 1, std::numeric_limits<size_t>::max())
                .front());
      }
      return absl::OkStatus();
    });
  }

  grpc::Status RefreshTopics(grpc::ServerContext* context,
                             const v1::RefreshTopicsRequest* /*request*/,
                             v1::RefreshTopicsResponse* response) override {
    return Handle(backend_, context, {"RefreshTopics", Role::kAdmin}, [&] {
      const uint32_t before = backend_.engine().GetStatus().refreshes;
      ASSIGN_OR_RETURN(const Engine::Submitted submitted,
                       Submit(*context, {RefreshEvent{}}));
      response->set_sequence(submitted.sequence);
      response->set_refreshes(backend_.engine().GetStatus().refreshes);
      if (response->refreshes() > before) return absl::OkStatus();
      return absl::FailedPreconditionError(
          "the library has too little text to fit topics: no word is in two "
          "papers");
    });
  }

  grpc::Status Backup(grpc::ServerContext* context,
                      const v1::BackupRequest* /*request*/,
                      grpc::ServerWriter<v1::BackupResponse>* writer) override {
    return Handle(backend_, context, {"Backup", Role::kAdmin, true}, [&] {
      v1::BackupResponse piece;
      piece.set_sequence(backend_.engine().GetStatus().sequence);
      return WriteBackup(backend_.store.directory(), [&](std::string data) {
        piece.set_data(std::move(data));
        return writer->Write(piece) ? absl::OkStatus() : absl::CancelledError();
      });
    });
  }

  grpc::Status Skip(grpc::ServerContext* context,
                    const v1::SkipRequest* request,
                    v1::SkipResponse* response) override {
    return Handle(backend_, context, {"Skip", Role::kAdmin}, [&] {
      RETURN_IF_ERROR(backend_.store.Skip(request->sequence()));
      response->set_sequence(backend_.engine().GetStatus().sequence);
      return absl::OkStatus();
    });
  }

 private:
  absl::StatusOr<Engine::Submitted> Submit(const grpc::ServerContext& context,
                                           const Event& event) const {
    return backend_.ingest.Submit(
        {.waits = true, .cancelled = [&] { return context.IsCancelled(); }},
        [&] { return std::vector<Event>{event}; });
  }

  const Backend backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewAdminService(Backend backend) {
  return std::make_unique<AdminService>(backend);
}

}  // namespace citecast
