#ifndef CITECAST_SERVER_STORAGE_SHARED_LOG_H_
#define CITECAST_SERVER_STORAGE_SHARED_LOG_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "server/storage/event_log.h"
#include "server/storage/log_record.pb.h"
#include "server/storage/message_stream.h"

namespace citecast {

// That of a log's last record, if the log is a replica's.
absl::StatusOr<std::optional<storage::Stamp>> LastStamp(EventLog& log);

// The log that replicas share, as records in the messages of a stream. Each
// replica copies it, in order, into its own log. For one thread at a time,
// other than AwaitNews() and CheckSize().
class SharedLog {
 public:
  explicit SharedLog(std::unique_ptr<MessageStream> stream)
      : stream_(std::move(stream)) {}

  // Goes on after `last` or, without it, from the start of a stream that it
  // founds if need be. Makes the kernels use the stream's instruction set.
  absl::Status Join(const std::optional<storage::Stamp>& last);

  struct Message {
    storage::Stamp stamp;
    std::vector<std::string> records;  // The last one is stamped.
  };
  // The first message not yet passed to Advance(), or nothing at the end. A
  // stream that has lost it, or is not the one joined, is DataLoss, here and in
  // Join(), once it has looked so for some seconds.
  absl::StatusOr<std::optional<Message>> Next();
  void Advance(const Message& message) { last_ = message.stamp; }
  // That of the last message passed to Advance().
  uint64_t sequence() const { return last_.sequence(); }
  void AwaitNews(absl::Duration timeout) { stream_->AwaitNews(timeout); }

  // Whether a message can hold this record.
  absl::Status CheckSize(const std::string& record) const;

  struct Published {
    uint64_t id = 0;
    uint64_t sequence = 0;
    size_t records = 0;
  };
  // Adds one message, with as many records from the front as fit.
  absl::StatusOr<Published> Publish(absl::Span<const std::string> records);

  // Puts a single server's log on an empty stream, and makes it a replica's.
  // Running it again finishes an interrupted move, or does nothing.
  absl::Status Move(EventLog& log);

 private:
  absl::StatusOr<std::optional<storage::StreamMessage>> Get(uint64_t sequence);
  absl::StatusOr<storage::StreamMessage> Pack(
      absl::Span<const std::string> records) const;
  absl::Status TryJoin(const std::optional<storage::Stamp>& last);
  // Makes a loss Unavailable until it has lasted, and then keeps to it until
  // the stream is whole again.
  absl::Status Judge(const absl::Status& status);
  // Checks that the last message read is still there as it was.
  absl::Status Verify();
  absl::StatusOr<std::optional<Message>> Fetch();

  const std::unique_ptr<MessageStream> stream_;
  storage::Stamp last_;
  absl::Time verified_until_ = absl::InfinitePast();
  absl::Time doubted_since_ = absl::InfiniteFuture();
  absl::Status loss_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_SHARED_LOG_H_
