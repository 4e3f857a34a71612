#ifndef CITECAST_SERVER_HTTP_JSON_RESPONSE_H_
#define CITECAST_SERVER_HTTP_JSON_RESPONSE_H_

#include <memory>

#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"
#include "server/http/exchange.h"
#include "server/http/local_call.h"

namespace citecast {

// Waits for the call's first message, so that a refusal can have its own HTTP
// status. docs/api.md gives the form that each stream takes.
absl::StatusOr<HttpResponse> Respond(
    const google::protobuf::MethodDescriptor& method,
    const std::shared_ptr<LocalCall>& call);

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_JSON_RESPONSE_H_
