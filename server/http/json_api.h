#ifndef CITECAST_SERVER_HTTP_JSON_API_H_
#define CITECAST_SERVER_HTTP_JSON_API_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "server/access/gate.h"
#include "server/http/exchange.h"

namespace google::protobuf {
class MethodDescriptor;
}  // namespace google::protobuf
namespace grpc {
class Channel;
}  // namespace grpc

namespace citecast {

// Offers the gRPC calls as JSON. It only translates: each goes down `channel`
// to the same handler, and through the same gate. Thread-safe.
class JsonApi {
 public:
  JsonApi(std::shared_ptr<grpc::Channel> channel, Gate& gate);

  // `name` is a method's, in any letter case.
  HttpResponse Call(absl::string_view name, const HttpRequest& request) const;

 private:
  absl::StatusOr<HttpResponse> Forward(
      const google::protobuf::MethodDescriptor& method,
      const HttpRequest& request) const;

  std::shared_ptr<grpc::Channel> channel_;
  Gate& gate_;
  std::vector<const google::protobuf::MethodDescriptor*> methods_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_JSON_API_H_
