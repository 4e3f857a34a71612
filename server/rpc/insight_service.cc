#include <limits>
#include <string>
#include <vector>

#include "citecast/v1/insight.grpc.pb.h"
#include "client/formats/bibtex/writer.h"
#include "core/base/status_macros.h"
#include "proto/convert/events.h"
#include "server/rpc/reports.h"
#include "server/rpc/services.h"
#include "server/rpc/topic_reports.h"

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

  grpc::Status GetCitationCounts(
      grpc::ServerContext* context, const v1::GetCitationCountsRequest* request,
      v1::GetCitationCountsResponse* response) override {
    return Handle(backend_, context, {"GetCitationCounts", Role::kRead}, [&] {
      ASSIGN_OR_RETURN(const CitationCounts counts,
                       CountCitations(backend_.engine(), request->id()));
      *response = ToProto(counts);
      return absl::OkStatus();
    });
  }

  grpc::Status GetBibtex(grpc::ServerContext* context,
                         const v1::GetBibtexRequest* request,
                         v1::GetBibtexResponse* response) override {
    return Handle(backend_, context, {"GetBibtex", Role::kRead}, [&] {
      const auto& ids = request->ids();
      RETURN_IF_ERROR(Count("ids", ids.size(), 0, 400).status());
      ASSIGN_OR_RETURN(
          const std::vector<PaperEvent> papers,
          GetBibliography(backend_.engine(), {ids.begin(), ids.end()}));
      BibtexWriter writer;
      for (const PaperEvent& paper : papers)
        response->mutable_bibtex()->append(writer.Entry(paper));
      return absl::OkStatus();
    });
  }

  grpc::Status SearchPapers(grpc::ServerContext* context,
                            const v1::SearchPapersRequest* request,
                            v1::SearchPapersResponse* response) override {
    return Handle(backend_, context, {"SearchPapers", Role::kRead}, [&] {
      ASSIGN_OR_RETURN(const size_t top, Count("top", request->top(), 10, 400));
      ASSIGN_OR_RETURN(
          const SearchResult result,
          citecast::SearchPapers(backend_.engine(), request->words(), top));
      *response = ToProto(result);
      return absl::OkStatus();
    });
  }

  grpc::Status ListTopics(grpc::ServerContext* context,
                          const v1::ListTopicsRequest* request,
                          v1::ListTopicsResponse* response) override {
    return Handle(backend_, context, {"ListTopics", Role::kRead}, [&] {
      ASSIGN_OR_RETURN(const size_t words,
                       Count("words", request->words(), 10, 100));
      ASSIGN_OR_RETURN(const size_t papers,
                       Count("papers", request->papers(), 3, 20));
      *response =
          ToProto(citecast::ListTopics(backend_.engine(), words, papers));
      return absl::OkStatus();
    });
  }

  grpc::Status GetTopicHistory(grpc::ServerContext* context,
                               const v1::GetTopicHistoryRequest* request,
                               v1::GetTopicHistoryResponse* response) override {
    return Handle(backend_, context, {"GetTopicHistory", Role::kRead}, [&] {
      ASSIGN_OR_RETURN(const size_t points,
                       Count("points", request->points(), 1000, 10'000));
      ASSIGN_OR_RETURN(const size_t movers,
                       Count("movers", request->movers(), 10, 1000));
      ASSIGN_OR_RETURN(const TopicHistory history,
                       citecast::GetTopicHistory(
                           backend_.engine(), request->id(), points, movers));
      *response = ToProto(history);
      return absl::OkStatus();
    });
  }

  grpc::Status GetTopicPropagation(
      grpc::ServerContext* context,
      const v1::GetTopicPropagationRequest* request,
      v1::GetTopicPropagationResponse* response) override {
    return Handle(backend_, context, {"GetTopicPropagation", Role::kRead}, [&] {
      ASSIGN_OR_RETURN(const size_t top,
                       Count("flows", request->flows(), 20, 100'000));
      if (request->citer().empty() && request->cited().empty()) {
        *response = ToProto(ListFlows(backend_.engine(), top));
        return absl::OkStatus();
      }
      ASSIGN_OR_RETURN(const Propagation propagation,
                       GetPropagation(backend_.engine(), request->citer(),
                                      request->cited()));
      *response = ToProto(propagation);
      return absl::OkStatus();
    });
  }

  grpc::Status ListDrifts(grpc::ServerContext* context,
                          const v1::ListDriftsRequest* request,
                          v1::ListDriftsResponse* response) override {
    return Handle(backend_, context, {"ListDrifts", Role::kRead}, [&] {
      ASSIGN_OR_RETURN(const size_t top,
                       Count("top", request->top(), 10, 1000));
      *response = ToProto(citecast::ListDrifts(backend_.engine(), top));
      return absl::OkStatus();
    });
  }

  grpc::Status ExportPapers(
      grpc::ServerContext* context, const v1::ExportPapersRequest* /*request*/,
      grpc::ServerWriter<v1::ExportPapersResponse>* writer) override {
    return Handle(backend_, context, {"ExportPapers", Role::kRead, true}, [&] {
      // Damage is told at the end, so that all else can still be saved.
      absl::Status damage;
      for (PaperIndex next = 0;;) {
        v1::ExportPapersResponse page;
        for (const PaperEvent& paper :
             backend_.engine().ExportPapers(next, kPageBytes, damage)) {
          *page.add_papers() = ToProto(paper);
        }
        if (page.papers().empty()) return damage;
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
