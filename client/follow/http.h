#ifndef CITECAST_CLIENT_FOLLOW_HTTP_H_
#define CITECAST_CLIENT_FOLLOW_HTTP_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace citecast {

struct HttpResponse {
  long status = 0;
  std::string body;
  absl::Duration retry_after;  // Zero if the server did not say.
  // The headers whose values are whole numbers, by name in lower case.
  std::map<std::string, int64_t> numbers;

  std::optional<int64_t> Number(const std::string& header) const;
};

// Makes GET requests to one address, and follows no redirect. No error repeats
// the parameters, so they may hold a secret.
class HttpClient {
 public:
  static absl::StatusOr<HttpClient> Create(const std::string& url);

  // Whether requests go over TLS or stay on this machine.
  bool is_private() const { return is_private_; }

  // Any HTTP status is a response. Unavailable if trying again may help, and
  // Cancelled within a second of `stop`.
  absl::StatusOr<HttpResponse> Get(
      const std::map<std::string, std::string>& parameters,
      std::stop_token stop);

 private:
  HttpClient() = default;

  std::shared_ptr<void> curl_;
  std::string url_;
  bool is_private_ = false;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FOLLOW_HTTP_H_
