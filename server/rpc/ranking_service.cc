#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "citecast/v1/ranking.grpc.pb.h"
#include "core/base/status_macros.h"
#include "server/rpc/anyone_cache.h"
#include "server/rpc/reports.h"
#include "server/rpc/services.h"

namespace citecast {
namespace {

constexpr uint32_t kMaxTop = 1'000'000;
constexpr uint32_t kMaxWatchedTop = 10'000;
constexpr size_t kPageBytes = 64 << 10;
// Leaves room for one more row below gRPC's limit of 4 MiB.
constexpr size_t kWatchBytes = 4'000 << 10;
// How often a waiting call looks for its client, and the least time between two
// rankings of one Watch.
constexpr absl::Duration kTick = absl::Milliseconds(100);

class RankingService final : public v1::RankingService::Service {
 public:
  explicit RankingService(Backend backend) : backend_(backend) {}

  grpc::Status Rank(grpc::ServerContext* context,
                    const v1::RankRequest* request,
                    grpc::ServerWriter<v1::RankResponse>* writer) override {
    // One that has to wait must not take the place of the write that it awaits.
    const bool waits = !backend_.engine().WaitFor(
        {request->query().min_sequence()}, absl::ZeroDuration());
    return Handle(backend_, context, {"Rank", Role::kRead, waits}, [&] {
      return SendPages(*context, request->query(), *writer);
    });
  }

  grpc::Status Watch(grpc::ServerContext* context,
                     const v1::WatchRequest* request,
                     grpc::ServerWriter<v1::WatchResponse>* writer) override {
    return Handle(backend_, context, {"Watch", Role::kRead, true}, [&] {
      return SendChanges(*context, request->query(), *writer);
    });
  }

  grpc::Status Forecast(grpc::ServerContext* context,
                        const v1::ForecastRequest* request,
                        v1::ForecastResponse* response) override {
    return Handle(backend_, context, {"Forecast", Role::kRead}, [&] {
      ForecastQuery query = FromProto(*request);
      ASSIGN_OR_RETURN(query.days, Count("days", query.days, 180, 3650));
      ASSIGN_OR_RETURN(query.top, Count("top", query.top, 10, 400));
      RETURN_IF_ERROR(Count("ids", query.ids.size(), 0, 400).status());
      ASSIGN_OR_RETURN(const ForecastReport report,
                       ListForecasts(backend_.engine(), query));
      *response = ToProto(report);
      response->set_days(query.days);
      return absl::OkStatus();
    });
  }

 private:
  absl::Status Await(const grpc::ServerContext& context,
                     Version version) const {
    while (!backend_.engine().WaitFor(version, kTick)) {
      if (context.IsCancelled()) break;
      RETURN_IF_ERROR(backend_.gate.state());
    }
    return context.IsCancelled() ? absl::CancelledError() : absl::OkStatus();
  }

  absl::Status Check(const v1::Query& query, uint32_t max_top) const {
    if (query.top() > max_top) {
      return absl::InvalidArgumentError(absl::StrCat(
          "top: ", query.top(), " is over the limit of ", max_top));
    }
    return backend_.engine().CheckNotLost(query.min_sequence());
  }

  absl::Status SendPages(const grpc::ServerContext& context,
                         const v1::Query& query,
                         grpc::ServerWriter<v1::RankResponse>& writer) const {
    RETURN_IF_ERROR(Check(query, kMaxTop));
    RETURN_IF_ERROR(Await(context, {query.min_sequence()}));
    if (const auto known = anyone_.Find(query, backend_.engine().version())) {
      writer.WriteLast(*known, {});
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const Ranking ranking,
                     backend_.engine().Rank(FromProto(query)));
    v1::RankResponse response;
    for (size_t sent = 0;;) {
      *response.mutable_ranking() = ToProto(ranking, sent, kPageBytes);
      sent += response.ranking().papers_size();
      if (sent == ranking.papers.size()) break;
      if (!writer.Write(response)) return absl::CancelledError();
    }
    writer.WriteLast(response, {});
    if (response.ranking().papers_size() == std::ssize(ranking.papers))
      anyone_.Offer(query, std::move(response));
    return absl::OkStatus();
  }

  // Write() blocks while the client's window is full, and the next ranking is
  // only computed afterwards, so nothing queues here.
  absl::Status SendChanges(
      const grpc::ServerContext& context, const v1::Query& message,
      grpc::ServerWriter<v1::WatchResponse>& writer) const {
    RETURN_IF_ERROR(Check(message, kMaxWatchedTop));
    const Query query = FromProto(message);
    Version next{message.min_sequence()};
    std::optional<Ranking> sent;
    while (!context.IsCancelled()) {
      RETURN_IF_ERROR(backend_.gate.state());
      RETURN_IF_ERROR(Await(context, next));
      ASSIGN_OR_RETURN(Ranking ranking, backend_.engine().Rank(query));
      next = {ranking.sequence, ranking.model_version + 1};
      if (!sent || ranking.papers != sent->papers ||
          ranking.model_version != sent->model_version) {
        v1::WatchResponse response;
        *response.mutable_ranking() = ToProto(ranking, 0, kWatchBytes);
        if (response.ranking().papers_size() < std::ssize(ranking.papers)) {
          return absl::ResourceExhaustedError(absl::StrCat(
              "top: a watched ranking must fit one message of 4 MiB, which "
              "holds only ",
              response.ranking().papers_size(), " of these rows"));
        }
        if (!writer.Write(response)) break;
        sent = std::move(ranking);
      }
      absl::SleepFor(kTick);
    }
    return absl::CancelledError();
  }

  const Backend backend_;
  mutable AnyoneCache anyone_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewRankingService(Backend backend) {
  return std::make_unique<RankingService>(backend);
}

}  // namespace citecast
