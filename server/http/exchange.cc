#include "server/http/exchange.h"

#include "absl/strings/str_cat.h"
#include "google/protobuf/wrappers.pb.h"
#include "proto/convert/json.h"
#include "server/support/refusal.h"

namespace citecast {
namespace {

// As google/rpc/code.proto maps them.
int HttpStatus(absl::StatusCode code) {
  using enum absl::StatusCode;
  switch (code) {
    case kInvalidArgument:
    case kFailedPrecondition:
    case kOutOfRange:
      return 400;
    case kUnauthenticated:
      return 401;
    case kPermissionDenied:
      return 403;
    case kNotFound:
      return 404;
    case kAlreadyExists:
    case kAborted:
      return 409;
    case kResourceExhausted:
      return 429;
    case kUnimplemented:
      return 501;
    case kUnavailable:
      return 503;
    case kDeadlineExceeded:
      return 504;
    default:
      return 500;
  }
}

}  // namespace

std::optional<absl::string_view> HttpRequest::header(
    absl::string_view name) const {
  const auto found = headers.find(name);
  if (found == headers.end()) return std::nullopt;
  return found->second;
}

std::string ErrorJson(const absl::Status& error) {
  google::protobuf::StringValue message;
  message.set_value(std::string(error.message()));
  return absl::StrCat(R"({"error":{"code":")",
                      absl::StatusCodeToString(error.code()), R"(","message":)",
                      ToJson(message).value_or(R"("")"), "}}");
}

HttpResponse ErrorResponse(const absl::Status& error, int status) {
  HttpResponse response{
      .status = status != 0 ? status : HttpStatus(error.code()),
      .body = ErrorJson(error) + "\n"};
  if (absl::IsUnauthenticated(error))
    response.headers = {{"WWW-Authenticate", "Bearer"}};
  // Closed, so that those turned away do not use up the connections.
  if (IsBusy(error))
    response.headers = {{"Retry-After", "1"}, {"Connection", "close"}};
  return response;
}

HttpResponse WrongMethod(const char* allowed) {
  HttpResponse response = ErrorResponse(
      absl::InvalidArgumentError(absl::StrCat("this path takes ", allowed)),
      405);
  response.headers = {{"Allow", allowed}};
  return response;
}

}  // namespace citecast
