// The C++ client. proto/citecast/v1/ gives the meaning of each call and field.

#ifndef CITECAST_CLIENT_CLIENT_H_
#define CITECAST_CLIENT_CLIENT_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "citecast/v1/admin.pb.h"
#include "citecast/v1/ingest.pb.h"
#include "citecast/v1/insight.pb.h"
#include "citecast/v1/ranking.pb.h"
#include "client/options.h"

namespace citecast {

struct Connection;

// Calls one server. Thread-safe, and copies share a connection. Calls block,
// and fail with the server's code and message; Unavailable names the address.
// Every string that is sent must be UTF-8.
//
// Any call is retried, within the options' bounds, if the server is too busy to
// start on it. It is retried on Unavailable too, unless its comment says not.
class Client {
 public:
  // `address` is HOST:PORT. Unavailable within a second if it is refused,
  // or after five seconds of silence. Loopback addresses never use a proxy.
  static absl::StatusOr<Client> Connect(const std::string& address,
                                        const ClientOptions& options = {});

  // A rejected event is no error: see its receipt. After an error any of the
  // events may have been applied, so Unavailable is not retried if one has
  // `force` or is an update without a key. An event that a retry finds applied
  // is a duplicate. For more than fits in one message, use BulkWriter.
  absl::StatusOr<v1::SubmitResponse> Submit(
      const v1::SubmitRequest& request) const;

  // Returns the whole ranking, with its pages joined.
  absl::StatusOr<v1::Ranking> Rank(const v1::Query& query) const;

  // Calls `on_ranking` on this thread with the ranking now and after each
  // change. Of those that arrive while it runs, it gets only the newest.
  // After reconnecting it gets the ranking again, changed or not.
  // Returns OK once it returns false or `stop` is requested.
  absl::Status Watch(const v1::Query& query,
                     const std::function<bool(const v1::Ranking&)>& on_ranking,
                     const std::stop_token& stop = {}) const;

  absl::StatusOr<v1::ForecastResponse> Forecast(
      const v1::ForecastRequest& request = {}) const;

  absl::StatusOr<v1::GetStatusResponse> GetStatus() const;
  absl::StatusOr<v1::GetModelResponse> GetModel() const;
  absl::StatusOr<v1::ListUpdatesResponse> ListUpdates(
      const v1::ListUpdatesRequest& request = {}) const;
  absl::StatusOr<v1::GetPaperResponse> GetPaper(const std::string& id) const;
  absl::StatusOr<v1::GetCitationCountsResponse> GetCitationCounts(
      const std::string& id) const;
  absl::StatusOr<v1::GetBibtexResponse> GetBibtex(
      const v1::GetBibtexRequest& request) const;
  absl::StatusOr<v1::SearchPapersResponse> SearchPapers(
      const v1::SearchPapersRequest& request) const;

  absl::StatusOr<v1::ListTopicsResponse> ListTopics(
      const v1::ListTopicsRequest& request = {}) const;
  absl::StatusOr<v1::GetTopicHistoryResponse> GetTopicHistory(
      const v1::GetTopicHistoryRequest& request) const;
  absl::StatusOr<v1::GetTopicPropagationResponse> GetTopicPropagation(
      const v1::GetTopicPropagationRequest& request = {}) const;
  absl::StatusOr<v1::ListDriftsResponse> ListDrifts(
      const v1::ListDriftsRequest& request = {}) const;

  // Calls `on_page` with every paper, a page at a time, and stops at its error.
  // Unavailable is retried only before the first page.
  absl::Status ExportPapers(
      const std::function<absl::Status(const v1::ExportPapersResponse&)>&
          on_page) const;

  // A failed update is no error: see its summary. Unavailable is not retried.
  absl::StatusOr<v1::UpdateResponse> Update() const;
  // Unavailable is not retried.
  absl::StatusOr<v1::RefreshTopicsResponse> RefreshTopics() const;

  // Calls `on_data` with each piece of a backup, and stops at its error. The
  // backup is whole only on success, which gives the last event that it holds.
  // Unavailable is retried only before the first piece.
  absl::StatusOr<uint64_t> Backup(
      const std::function<absl::Status(absl::string_view)>& on_data) const;

  // Gives up the status's `blocking_event`. Unavailable is not retried.
  absl::StatusOr<v1::SkipResponse> Skip(uint64_t sequence) const;

 private:
  friend class BulkWriter;

  explicit Client(std::shared_ptr<const Connection> connection)
      : connection_(std::move(connection)) {}

  std::shared_ptr<const Connection> connection_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLIENT_H_
