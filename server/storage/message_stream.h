#ifndef CITECAST_SERVER_STORAGE_MESSAGE_STREAM_H_
#define CITECAST_SERVER_STORAGE_MESSAGE_STREAM_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace citecast {

// A durable, ordered list of messages that several servers add to, numbered
// from 1. Unavailable means that a later try may succeed. One thread at a time
// may call it, and others AwaitNews() and max_message_bytes() meanwhile.
class MessageStream {
 public:
  virtual ~MessageStream() = default;

  // Connects, and makes the stream if there is none and `create` is set.
  virtual absl::Status Open(bool create) = 0;
  virtual size_t max_message_bytes() const = 0;

  // Returns the message's number once it is durable. A message with the `id` of
  // a recent one is not added again. With `after`, it is Aborted unless that is
  // the last number so far. After Unavailable it may have been added.
  virtual absl::StatusOr<uint64_t> Publish(const std::string& message,
                                           uint64_t id,
                                           std::optional<uint64_t> after) = 0;
  // Empty if the stream does not have it.
  virtual absl::StatusOr<std::optional<std::string>> Get(uint64_t sequence) = 0;
  // The highest number that it has given.
  virtual absl::StatusOr<uint64_t> Last() = 0;

  // Returns soon after another server publishes, or else after `timeout`.
  virtual void AwaitNews(absl::Duration timeout) = 0;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_MESSAGE_STREAM_H_
