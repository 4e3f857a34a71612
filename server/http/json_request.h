#ifndef CITECAST_SERVER_HTTP_JSON_REQUEST_H_
#define CITECAST_SERVER_HTTP_JSON_REQUEST_H_

#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"
#include "server/http/exchange.h"

namespace citecast {

// The serialized message that a request gives: as JSON in its body, or else as
// URL parameters, which name the fields of the message or of its `query`.
absl::StatusOr<std::string> ReadMessage(
    const HttpRequest& request, const google::protobuf::Descriptor& type);

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_JSON_REQUEST_H_
