// An HTTP request and its response, apart from the library that carries them.

#ifndef CITECAST_SERVER_HTTP_EXCHANGE_H_
#define CITECAST_SERVER_HTTP_EXCHANGE_H_

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace citecast {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

struct HttpRequest {
  // `name` is in lower case.
  std::optional<absl::string_view> header(absl::string_view name) const;
  bool only_reads() const { return method == "GET" || method == "HEAD"; }

  std::string method;
  std::string path;
  NamedValues parameters;
  absl::flat_hash_map<std::string, std::string> headers;
  std::string body;
  bool has_trusted_certificate = false;
  // Whether the client has hung up. It stays valid as long as the response.
  std::function<bool()> abandoned;
};

struct HttpResponse {
  int status = 200;
  const char* content_type = "application/json";
  NamedValues headers;
  std::string body;
  // If set, gives the pieces that follow `body`, and then an empty one. An
  // error cuts the connection, so that the client cannot take a part for all.
  std::function<absl::StatusOr<std::string>()> more;
};

// As {"error": {"code": "NOT_FOUND", "message": "..."}}.
std::string ErrorJson(const absl::Status& error);

// Without `status`, it has the one that goes with the error's code.
HttpResponse ErrorResponse(const absl::Status& error, int status = 0);

// The refusal of a request's HTTP method.
HttpResponse WrongMethod(const char* allowed);

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_EXCHANGE_H_
