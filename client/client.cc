#include "client/client.h"

#include <optional>
#include <thread>

#include "absl/synchronization/mutex.h"
#include "citecast/v1/admin.grpc.pb.h"
#include "citecast/v1/ingest.grpc.pb.h"
#include "citecast/v1/insight.grpc.pb.h"
#include "citecast/v1/ranking.grpc.pb.h"
#include "client/connection.h"

namespace citecast {
namespace {

template <typename Stub, typename Request, typename Response>
absl::StatusOr<Response> Call(const Connection& connection,
                              grpc::Status (Stub::*method)(grpc::ClientContext*,
                                                           const Request&,
                                                           Response*),
                              const Request& request) {
  Stub stub(connection.channel);
  grpc::ClientContext context;
  Response response;
  const grpc::Status status = (stub.*method)(&context, request, &response);
  if (!status.ok()) return connection.ToStatus(status);
  return response;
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

}  // namespace

absl::StatusOr<Client> Client::Connect(const std::string& address) {
  absl::StatusOr<Connection> connection = Connection::Open(address);
  if (!connection.ok()) return connection.status();
  return Client(std::make_shared<Connection>(*std::move(connection)));
}

absl::StatusOr<v1::SubmitResponse> Client::Submit(
    const v1::SubmitRequest& request) const {
  return Call(*connection_, &v1::IngestService::Stub::Submit, request);
}

absl::StatusOr<v1::Ranking> Client::Rank(const v1::Query& query) const {
  v1::RankRequest request;
  *request.mutable_query() = query;
  v1::RankingService::Stub stub(connection_->channel);
  grpc::ClientContext context;
  const auto stream = stub.Rank(&context, request);

  v1::Ranking ranking;
  for (v1::RankResponse page; stream->Read(&page);) {
    ranking.MergeFrom(page.ranking());
  }
  const grpc::Status status = stream->Finish();
  if (!status.ok()) return connection_->ToStatus(status);
  return ranking;
}

absl::Status Client::Watch(
    const v1::Query& query,
    const std::function<bool(const v1::Ranking&)>& on_ranking,
    const std::stop_token& stop) const {
  v1::WatchRequest request;
  *request.mutable_query() = query;
  v1::RankingService::Stub stub(connection_->channel);
  grpc::ClientContext context;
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
  if (!wanted || stop.stop_requested()) return absl::OkStatus();
  if (status.ok())
    status = {grpc::StatusCode::UNAVAILABLE, "it ended the watch"};
  return connection_->ToStatus(status);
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

absl::StatusOr<v1::UpdateResponse> Client::Update() const {
  return Call(*connection_, &v1::AdminService::Stub::Update, {});
}

}  // namespace citecast
