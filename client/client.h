// The C++ client. proto/citecast/v1/ gives the meaning of each call and field.

#ifndef CITECAST_CLIENT_CLIENT_H_
#define CITECAST_CLIENT_CLIENT_H_

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "citecast/v1/admin.pb.h"
#include "citecast/v1/ingest.pb.h"
#include "citecast/v1/insight.pb.h"
#include "citecast/v1/ranking.pb.h"

namespace citecast {

struct Connection;

// Calls one server. Thread-safe, and copies share a connection. Calls block,
// and fail with the server's code and message; Unavailable names the address.
// Every string that is sent must be UTF-8.
class Client {
 public:
  // `address` is HOST:PORT. Unavailable as soon as the connection is refused,
  // or after five seconds of silence. Loopback addresses never use a proxy.
  static absl::StatusOr<Client> Connect(const std::string& address);

  // A rejected event is no error: see its receipt. After an error any of the
  // events may have been applied, and sending them again is safe. For more
  // than fits in one message, use BulkWriter.
  absl::StatusOr<v1::SubmitResponse> Submit(
      const v1::SubmitRequest& request) const;

  // Returns the whole ranking, with its pages joined.
  absl::StatusOr<v1::Ranking> Rank(const v1::Query& query) const;

  // Calls `on_ranking` on this thread with the ranking now and after each
  // change. Of those that arrive while it runs, it gets only the newest.
  // Returns OK once it returns false or `stop` is requested.
  absl::Status Watch(const v1::Query& query,
                     const std::function<bool(const v1::Ranking&)>& on_ranking,
                     const std::stop_token& stop = {}) const;

  absl::StatusOr<v1::GetStatusResponse> GetStatus() const;
  absl::StatusOr<v1::GetModelResponse> GetModel() const;
  absl::StatusOr<v1::ListUpdatesResponse> ListUpdates(
      const v1::ListUpdatesRequest& request = {}) const;
  absl::StatusOr<v1::GetPaperResponse> GetPaper(const std::string& id) const;

  // A failed update is no error: see its summary.
  absl::StatusOr<v1::UpdateResponse> Update() const;

 private:
  friend class BulkWriter;

  explicit Client(std::shared_ptr<const Connection> connection)
      : connection_(std::move(connection)) {}

  std::shared_ptr<const Connection> connection_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLIENT_H_
