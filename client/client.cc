#include "client/client.h"

#include <algorithm>
#include <optional>
#include <thread>

#include "absl/functional/function_ref.h"
#include "absl/synchronization/mutex.h"
#include "citecast/v1/admin.grpc.pb.h"
#include "citecast/v1/ingest.grpc.pb.h"
#include "citecast/v1/insight.grpc.pb.h"
#include "citecast/v1/ranking.grpc.pb.h"
#include "client/connection.h"
#include "client/retrier.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

struct Attempt {
  grpc::Status status;
  Repeat repeat = Repeat::kSafe;
};

absl::Status WithRetries(
    const Connection& connection,
    absl::FunctionRef<Attempt(grpc::ClientContext&)> call) {
  Retrier retrier(connection);
  while (true) {
    const auto context = connection.NewContext();
    context->set_deadline(absl::ToChronoTime(retrier.deadline()));
    const Attempt attempt = call(*context);
    if (attempt.status.ok()) return absl::OkStatus();
    RETURN_IF_ERROR(
        retrier.AwaitRetry(attempt.status, *context, attempt.repeat));
  }
}

template <typename Stub, typename Request, typename Response>
absl::StatusOr<Response> Call(const Connection& connection,
                              grpc::Status (Stub::*method)(grpc::ClientContext*,
                                                           const Request&,
                                                           Response*),
                              const Request& request,
                              Repeat repeat = Repeat::kSafe) {
  Stub stub(connection.channel);
  Response response;
  RETURN_IF_ERROR(WithRetries(connection, [&](grpc::ClientContext& context) {
    return Attempt{(stub.*method)(&context, request, &response), repeat};
  }));
  return response;
}

// Hands a stream to `consume`, which cannot take back what it was given.
template <typename Stub, typename Request, typename Response, typename Consumer>
absl::Status Download(const Connection& connection,
                      std::unique_ptr<grpc::ClientReader<Response>> (
                          Stub::*method)(grpc::ClientContext*, const Request&),
                      const Consumer& consume) {
  Stub stub(connection.channel);
  absl::Status consumed;
  const absl::Status status =
      WithRetries(connection, [&](grpc::ClientContext& context) {
        const auto stream = (stub.*method)(&context, Request());
        Repeat repeat = Repeat::kSafe;
        for (Response response; stream->Read(&response);) {
          repeat = Repeat::kUnsafe;
          if (consumed.ok()) consumed = consume(response);
          if (!consumed.ok()) context.TryCancel();
        }
        return Attempt{stream->Finish(), repeat};
      });
  consumed.Update(status);
  return consumed;
}

// Passes rankings between two threads, keeping only the newest.
class NewestRanking {
 public:
  void Put(v1::Ranking ranking) {
    const absl::MutexLock lock(&mutex_);
    ranking_ = std::move(ranking);
  }

  void Close() {
    const absl::MutexLock lock(&mutex_);
    closed_ = true;
  }

  // Waits for a ranking. Empty once closed with none left.
  std::optional<v1::Ranking> Take() {
    const auto ready = [this] { return ranking_.has_value() || closed_; };
    const absl::MutexLock lock(&mutex_, absl::Condition(&ready));
    return std::exchange(ranking_, std::nullopt);
  }

 private:
  absl::Mutex mutex_;
  std::optional<v1::Ranking> ranking_;
  bool closed_ = false;
};

// One Watch call. Returns OK once no more is wanted.
grpc::Status WatchOnce(const Connection& connection,
                       grpc::ClientContext& context,
                       const v1::WatchRequest& request,
                       absl::FunctionRef<bool(const v1::Ranking&)> on_ranking,
                       const std::stop_token& stop) {
  v1::RankingService::Stub stub(connection.channel);
  const auto cancel = [&context] { context.TryCancel(); };
  const std::stop_callback on_stop(stop, cancel);
  const auto stream = stub.Watch(&context, request);

  NewestRanking newest;
  grpc::Status status;
  bool wanted = true;
  {
    // Leaving this block, by an exception too, cancels the call and joins.
    const std::jthread reader([&](const std::stop_token& leaving) {
      const std::stop_callback on_leaving(leaving, cancel);
      for (v1::WatchResponse response; stream->Read(&response);) {
        newest.Put(std::move(*response.mutable_ranking()));
      }
      status = stream->Finish();
      newest.Close();
    });
    while (wanted) {
      const std::optional<v1::Ranking> ranking = newest.Take();
      if (!ranking) break;
      wanted = on_ranking(*ranking);
    }
  }
  if (!wanted || stop.stop_requested()) return grpc::Status::OK;
  if (status.ok()) return {grpc::StatusCode::UNAVAILABLE, "it ended the watch"};
  return status;
}

}  // namespace

absl::StatusOr<Client> Client::Connect(const std::string& address,
                                       const ClientOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(address, options));
  return Client(std::make_shared<Connection>(std::move(connection)));
}

absl::StatusOr<v1::SubmitResponse> Client::Submit(
    const v1::SubmitRequest& request) const {
  return Call(*connection_, &v1::IngestService::Stub::Submit, request,
              RepeatOf(request.events()));
}

absl::StatusOr<v1::Ranking> Client::Rank(const v1::Query& query) const {
  v1::RankRequest request;
  *request.mutable_query() = query;
  v1::RankingService::Stub stub(connection_->channel);
  v1::Ranking ranking;
  RETURN_IF_ERROR(WithRetries(*connection_, [&](grpc::ClientContext& context) {
    ranking.Clear();
    const auto stream = stub.Rank(&context, request);
    for (v1::RankResponse page; stream->Read(&page);) {
      ranking.MergeFrom(page.ranking());
    }
    return Attempt{stream->Finish()};
  }));
  return ranking;
}

absl::Status Client::Watch(
    const v1::Query& query,
    const std::function<bool(const v1::Ranking&)>& on_ranking,
    const std::stop_token& stop) const {
  v1::WatchRequest request;
  *request.mutable_query() = query;
  std::unique_ptr<Retrier> outage;
  const auto deliver = [&](const v1::Ranking& ranking) {
    outage.reset();
    return on_ranking(ranking);
  };
  while (!stop.stop_requested()) {
    const auto context = connection_->NewContext();
    const grpc::Status status =
        WatchOnce(*connection_, *context, request, deliver, stop);
    if (status.ok()) break;
    if (!outage) outage = std::make_unique<Retrier>(*connection_);
    RETURN_IF_ERROR(outage->AwaitRetry(status, *context, Repeat::kSafe, stop));
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::ForecastResponse> Client::Forecast(
    const v1::ForecastRequest& request) const {
  return Call(*connection_, &v1::RankingService::Stub::Forecast, request);
}

absl::StatusOr<v1::GetStatusResponse> Client::GetStatus() const {
  return Call(*connection_, &v1::InsightService::Stub::GetStatus, {});
}

absl::StatusOr<v1::GetModelResponse> Client::GetModel() const {
  return Call(*connection_, &v1::InsightService::Stub::GetModel, {});
}

absl::StatusOr<v1::ListUpdatesResponse> Client::ListUpdates(
    const v1::ListUpdatesRequest& request) const {
  return Call(*connection_, &v1::InsightService::Stub::ListUpdates, request);
}

absl::StatusOr<v1::GetPaperResponse> Client::GetPaper(
    const std::string& id) const {
  v1::GetPaperRequest request;
  request.set_id(id);
  return Call(*connection_, &v1::InsightService::Stub::GetPaper, request);
}

absl::StatusOr<v1::GetCitationCountsResponse> Client::GetCitationCounts(
    const std::string& id) const {
  v1::GetCitationCountsRequest request;
  request.set_id(id);
  return Call(*connection_, &v1::InsightService::Stub::GetCitationCounts,
              request);
}

absl::StatusOr<v1::GetBibtexResponse> Client::GetBibtex(
    const v1::GetBibtexRequest& request) const {
  return Call(*connection_, &v1::InsightService::Stub::GetBibtex, request);
}

absl::StatusOr<v1::SearchPapersResponse> Client::SearchPapers(
    const v1::SearchPapersRequest& request) const {
  return Call(*connection_, &v1::InsightService::Stub::SearchPapers, request);
}

absl::StatusOr<v1::ListTopicsResponse> Client::ListTopics(
    const v1::ListTopicsRequest& request) const {
  return Call(*connection_, &v1::InsightService::Stub::ListTopics, request);
}

absl::StatusOr<v1::GetTopicHistoryResponse> Client::GetTopicHistory(
    const v1::GetTopicHistoryRequest& request) const {
  return Call(*connection_, &v1::InsightService::Stub::GetTopicHistory,
              request);
}

absl::StatusOr<v1::GetTopicPropagationResponse> Client::GetTopicPropagation(
    const v1::GetTopicPropagationRequest& request) const {
  return Call(*connection_, &v1::InsightService::Stub::GetTopicPropagation,
              request);
}

absl::StatusOr<v1::ListDriftsResponse> Client::ListDrifts(
    const v1::ListDriftsRequest& request) const {
  return Call(*connection_, &v1::InsightService::Stub::ListDrifts, request);
}

absl::Status Client::ExportPapers(
    const std::function<absl::Status(const v1::ExportPapersResponse&)>& on_page)
    const {
  return Download(*connection_, &v1::InsightService::Stub::ExportPapers,
                  on_page);
}

absl::StatusOr<v1::UpdateResponse> Client::Update() const {
  return Call(*connection_, &v1::AdminService::Stub::Update, {},
              Repeat::kUnsafe);
}

absl::StatusOr<v1::RefreshTopicsResponse> Client::RefreshTopics() const {
  return Call(*connection_, &v1::AdminService::Stub::RefreshTopics, {},
              Repeat::kUnsafe);
}

absl::StatusOr<uint64_t> Client::Backup(
    const std::function<absl::Status(absl::string_view)>& on_data) const {
  uint64_t sequence = 0;
  RETURN_IF_ERROR(Download(*connection_, &v1::AdminService::Stub::Backup,
                           [&](const v1::BackupResponse& piece) {
                             sequence = std::max(sequence, piece.sequence());
                             return on_data(piece.data());
                           }));
  return sequence;
}

absl::StatusOr<v1::SkipResponse> Client::Skip(uint64_t sequence) const {
  v1::SkipRequest request;
  request.set_sequence(sequence);
  return Call(*connection_, &v1::AdminService::Stub::Skip, request,
              Repeat::kUnsafe);
}

}  // namespace citecast
