#include <limits>
#include <string>
#include <vector>

#include "citecast/v1/insight.grpc.pb.h"
#include "core/base/status_macros.h"
#include "proto/convert/events.h"
#include "server/rpc/reports.h"
#include "server/rpc/services.h"

namespace citecast {
namespace {

constexpr size_t kPageBytes = 512 << 10;

class InsightService final : public v1::InsightService::Service {
 public:
  explicit InsightService(Backend backend) : backend_(backend) {}

  grpc::Status GetStatus(grpc::ServerContext* context,
                         const v1::GetStatusRequest* /*request*/,
                         v1::GetStatusResponse* response) override {
    return Handle(backend_, context, {"GetStatus", Role::kRead}, [&] {
      *response = ToProto(backend_.engine().GetStatus());
      const Store::Health health = backend_.store.health();
      response->set_read_only_reason(std::string(health.writable.message()));
      response->set_blocking_event(health.blocking_event);
      response->set_snapshot_sequence(health.snapshot_sequence);
      response->set_memory_mib(backend_.budget.Used() >> 20);
      response->set_memory_budget_mib(backend_.budget.bytes() >> 20);
      return absl::OkStatus();
    });
  }

  grpc::Status GetModel(grpc::ServerContext* context,
                        const v1::GetModelRequest* /*request*/,
                        v1::GetModelResponse* response) override {
    return Handle(backend_, context, {"GetModel", Role::kRead}, [&] {
      *response = ToProto(backend_.engine().GetModel());
      return absl::OkStatus();
    });
  }

  grpc::Status ListUpdates(grpc::ServerContext* context,
                           const v1::ListUpdatesRequest* request,
                           v1::ListUpdatesResponse* response) override {
    return Handle(backend_, context, {"ListUpdates", Role::kRead}, [&] {
      const size_t limit = request->limit() == 0
                               ? std::numeric_limits<size_t>::max()
                               : request->limit();
      for (const UpdateReport& update :
           backend_.engine().ListUpdates(request->after(), limit)) {
        *response->add_updates() = ToProto(update);
      }
      return absl::OkStatus();
    });
  }

  grpc::Status GetPaper(grpc::ServerContext* context,
                        const v1::GetPaperRequest* request,
                        v1::GetPaperResponse* response) override {
    return Handle(backend_, context, {"GetPaper", Role::kRead}, [&] {
      ASSIGN_OR_RETURN(const PaperReport paper,
                       backend_.engine().GetPaper(request->id()));
      *response = ToProto(paper);
      return absl::OkStatus();
    });
  }

  grpc::Status ExportPapers(
      grpc::ServerContext* context, const v1::ExportPapersRequest* /*request*/,
      grpc::ServerWriter<v1::ExportPapersResponse>* writer) override {
    return Handle(backend_, context, {"ExportPapers", Role::kRead, true}, [&] {
      for (PaperIndex next = 0;;) {
        v1::ExportPapersResponse page;
        for (const PaperEvent& paper :
             backend_.engine().ExportPapers(next, kPageBytes)) {
          *page.add_papers() = ToProto(paper);
        }
        if (page.papers().empty()) return absl::OkStatus();
        if (!writer->Write(page)) return absl::CancelledError();
      }
    });
  }

 private:
  const Backend backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewInsightService(Backend backend) {
  return std::make_unique<InsightService>(backend);
}

}  // namespace citecast
