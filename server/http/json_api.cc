#include "server/http/json_api.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/descriptor.pb.h"
#include "server/http/json_request.h"
#include "server/http/json_response.h"
#include "server/http/local_call.h"
#include "server/rpc/rpc_server.h"

namespace citecast {

namespace protobuf = google::protobuf;

JsonApi::JsonApi(std::shared_ptr<grpc::Channel> channel, Gate& gate)
    : channel_(std::move(channel)), gate_(gate) {
  for (const char* name : kServiceNames) {
    const protobuf::ServiceDescriptor& service =
        *protobuf::DescriptorPool::generated_pool()->FindServiceByName(name);
    for (int i = 0; i < service.method_count(); ++i) {
      if (!service.method(i)->client_streaming())
        methods_.push_back(service.method(i));
    }
  }
}

HttpResponse JsonApi::Call(absl::string_view name,
                           const HttpRequest& request) const {
  const auto found = std::ranges::find_if(methods_, [&](const auto* method) {
    return absl::EqualsIgnoreCase(method->name(), name);
  });
  if (found == methods_.end()) {
    std::string message =
        absl::StrCat("there is no call ", Quoted(name), "; under /v1/ are");
    for (const auto* method : methods_)
      absl::StrAppend(&message, " ", method->name());
    return ErrorResponse(absl::NotFoundError(message));
  }
  const bool harmless = (*found)->options().idempotency_level() ==
                        protobuf::MethodOptions::NO_SIDE_EFFECTS;
  if (request.method != "POST" && !(harmless && request.only_reads()))
    return WrongMethod(harmless ? "GET, POST" : "POST");
  absl::StatusOr<HttpResponse> response = Forward(**found, request);
  return response.ok() ? *std::move(response)
                       : ErrorResponse(response.status());
}

absl::StatusOr<HttpResponse> JsonApi::Forward(
    const protobuf::MethodDescriptor& method,
    const HttpRequest& request) const {
  LocalCall::Request call{
      .method =
          absl::StrCat("/", method.service()->full_name(), "/", method.name()),
      .abandoned = request.abandoned};
  if (const auto header = request.header("authorization")) {
    std::ranges::replace_if(call.authorization.emplace(*header),
                            std::not_fn(absl::ascii_isprint), '?');
  }
  // A stranger's JSON is not worth parsing: the gate will refuse the call.
  if (gate_.Recognizes(call.authorization)) {
    ASSIGN_OR_RETURN(call.message, ReadMessage(request, *method.input_type()));
  }
  // gRPC's in-process channel crashes on a call to a server that has shut down,
  // and the gate closes before that.
  std::shared_ptr<LocalCall> started;
  RETURN_IF_ERROR(gate_.WhileOpen([&] {
    started = std::make_shared<LocalCall>(channel_, std::move(call));
  }));
  return Respond(method, started);
}

}  // namespace citecast
