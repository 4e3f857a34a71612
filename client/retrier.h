// Internal to the client library.

#ifndef CITECAST_CLIENT_RETRIER_H_
#define CITECAST_CLIENT_RETRIER_H_

#include <stop_token>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "citecast/v1/events.pb.h"
#include "client/connection.h"

namespace citecast {

// Whether a request may be sent again after the server may have acted on it.
enum class Repeat { kSafe, kUnsafe };

// The server knows an event that it has seen, unless it has `force` or is an
// update without a key.
Repeat RepeatOf(const google::protobuf::RepeatedPtrField<v1::Event>& events);

// Paces the attempts at one call. The connection's timeout runs from its
// construction, and the time for retries from the first failure.
class Retrier {
 public:
  explicit Retrier(const Connection& connection);

  absl::Time deadline() const { return deadline_; }

  // Takes the `failure` of the attempt that used `context`. Returns OK, after a
  // pause that `stop` cuts short, if another is due, and otherwise the error.
  absl::Status AwaitRetry(const grpc::Status& failure,
                          const grpc::ClientContext& context, Repeat repeat,
                          const std::stop_token& stop = {});

 private:
  const Connection& connection_;
  const absl::Time deadline_;
  absl::Time give_up_;
  absl::Duration backoff_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_RETRIER_H_
