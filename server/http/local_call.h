#ifndef CITECAST_SERVER_HTTP_LOCAL_CALL_H_
#define CITECAST_SERVER_HTTP_LOCAL_CALL_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace citecast {

// A gRPC call to this process's own services, with one request. Its messages
// are serialized. Destroying it cancels it.
class LocalCall {
 public:
  struct Request {
    std::string method;  // As in "/citecast.v1.RankingService/Rank".
    std::string message;
    std::optional<std::string> authorization;  // Printable ASCII.
    std::function<bool()> abandoned;           // Ends a wait.
  };

  LocalCall(const std::shared_ptr<grpc::Channel>& channel, Request request);
  ~LocalCall();

  // The next message, or none if the call has ended well. Once `patience` has
  // run out it gives DeadlineExceeded, and can be called again.
  absl::StatusOr<std::optional<std::string>> Read(
      absl::Duration patience = absl::InfiniteDuration());

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_LOCAL_CALL_H_
