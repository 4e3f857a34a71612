#include "server/storage/shared_log.h"

#include <algorithm>

#include "absl/random/random.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"
#include "core/kernels/kernels.h"

namespace citecast {
namespace {

using storage::Stamp;
using storage::StreamMessage;

// Larger messages would only hold up other replicas' writes.
constexpr size_t kUsualMessageBytes = 512 << 10;
constexpr size_t kBytesAroundRecord = 8;
constexpr size_t kStampBytes = 64;
// A new leader can answer before it has stored all that was committed.
constexpr absl::Duration kDoubtFor = absl::Seconds(5);
// Between looks that are closer than this, a stream has no time to lose its end
// and grow again.
constexpr absl::Duration kTrustFor = absl::Seconds(1);

uint64_t RandomId() {
  return absl::Uniform<uint64_t>(absl::BitGen(), 1, UINT64_MAX);
}

absl::Status Lost(absl::string_view what) {
  return absl::DataLossError(
      absl::StrCat("the stream ", what,
                   "; empty this replica's data and start it from a --peer, or "
                   "restore a backup and move it "
                   "onto a new stream"));
}

// Encoded messages that are joined read as one, with the fields of both.
void AddStamp(const Stamp& stamp, std::string& record) {
  storage::LogRecord stamped;
  *stamped.mutable_stamp() = stamp;
  stamped.AppendToString(&record);
}

// A log that was restored from a replica has the stamps of its old stream.
void RemoveStamp(std::string& record) {
  storage::LogRecord parsed;
  if (!parsed.ParseFromString(record) || !parsed.has_stamp()) return;
  parsed.clear_stamp();
  record = parsed.SerializeAsString();
}

}  // namespace

absl::StatusOr<std::optional<Stamp>> LastStamp(EventLog& log) {
  if (log.last() == 0) return std::nullopt;
  ASSIGN_OR_RETURN(const std::vector<std::string> records,
                   log.Read(log.last(), 0));
  storage::LogRecord record;
  if (!record.ParseFromString(records.at(0)) || !record.has_stamp())
    return std::nullopt;
  return record.stamp();
}

absl::Status SharedLog::Judge(const absl::Status& status) {
  if (!absl::IsDataLoss(status)) {
    doubted_since_ = absl::InfiniteFuture();
    if (status.ok()) loss_ = status;
    return loss_.ok() ? status : loss_;
  }
  doubted_since_ = std::min(doubted_since_, absl::Now());
  if (loss_.ok() && absl::Now() - doubted_since_ < kDoubtFor) {
    return absl::UnavailableError(
        "the stream seems to lack events; looking again");
  }
  return loss_ = status;
}

absl::Status SharedLog::Join(const std::optional<Stamp>& last) {
  return Judge(TryJoin(last));
}

absl::Status SharedLog::TryJoin(const std::optional<Stamp>& last) {
  RETURN_IF_ERROR(stream_->Open(/*create=*/!last));
  if (last) {
    last_ = *last;
  } else {
    // A purged stream would take a second founding message.
    ASSIGN_OR_RETURN(const uint64_t messages, stream_->Last());
    if (messages == 0) {
      last_.set_stream(RandomId());
      last_.set_vector_target(kernels::CommonTargetName());
      ASSIGN_OR_RETURN(const StreamMessage founding, Pack({}));
      const absl::StatusOr<uint64_t> founded = stream_->Publish(
          founding.SerializeAsString(), founding.stamp().message(), 0);
      if (!absl::IsAborted(founded.status())) RETURN_IF_ERROR(founded.status());
    }
    ASSIGN_OR_RETURN(const std::optional<StreamMessage> first, Get(1));
    if (!first) return Lost("has lost its first events");
    last_ = first->stamp();
    last_.set_sequence(0);
  }
  if (kernels::UseTarget(last_.vector_target())) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "the stream's model is computed with ", Quoted(last_.vector_target()),
      ", which this processor lacks"));
}

absl::StatusOr<std::optional<StreamMessage>> SharedLog::Get(uint64_t sequence) {
  ASSIGN_OR_RETURN(const std::optional<std::string> bytes,
                   stream_->Get(sequence));
  if (!bytes) return std::nullopt;
  StreamMessage message;
  if (message.ParseFromString(*bytes) && message.stamp().message() != 0)
    return message;
  return Lost(
      absl::StrCat("has a message, ", sequence, ", that no replica wrote"));
}

absl::Status SharedLog::Verify() {
  if (last_.sequence() == 0) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::optional<StreamMessage> message,
                   Get(last_.sequence()));
  if (!message || message->stamp().message() == last_.message())
    return absl::OkStatus();
  return Lost("no longer has the events that this replica has applied");
}

absl::StatusOr<std::optional<SharedLog::Message>> SharedLog::Next() {
  absl::StatusOr<std::optional<Message>> next = Fetch();
  verified_until_ = next.ok() ? absl::Now() + kTrustFor : absl::InfinitePast();
  RETURN_IF_ERROR(Judge(next.status()));
  return next;
}

absl::StatusOr<std::optional<SharedLog::Message>> SharedLog::Fetch() {
  if (absl::Now() > verified_until_) RETURN_IF_ERROR(Verify());
  const uint64_t sequence = last_.sequence() + 1;
  ASSIGN_OR_RETURN(std::optional<StreamMessage> found, Get(sequence));
  if (!found) {
    ASSIGN_OR_RETURN(const uint64_t last, stream_->Last());
    if (last == last_.sequence()) {
      if (!last_.moving()) return std::nullopt;
      return absl::UnavailableError(
          "a move onto the stream is unfinished; if it has stopped, run "
          "--move-to-log again");
    }
    if (last < last_.sequence()) {
      return Lost(absl::StrCat("ends at message ", last,
                               ", but this replica has applied ",
                               last_.sequence()));
    }
    ASSIGN_OR_RETURN(found, Get(sequence));  // It may have come meanwhile.
    if (!found) return Lost(absl::StrCat("has lost message ", sequence));
  }
  if (found->stamp().stream() != last_.stream())
    return Lost("is not the one that this replica joined");
  found->mutable_stamp()->set_sequence(sequence);
  Message message{found->stamp(),
                  {found->records().begin(), found->records().end()}};
  if (!message.records.empty())
    AddStamp(found->stamp(), message.records.back());
  return message;
}

absl::Status SharedLog::CheckSize(const std::string& record) const {
  const size_t limit =
      stream_->max_message_bytes() - kStampBytes - kBytesAroundRecord;
  if (record.size() <= limit) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("event: ", record.size(), " bytes is over the ", limit,
                   " that a NATS message holds; raise its max_payload"));
}

absl::StatusOr<StreamMessage> SharedLog::Pack(
    absl::Span<const std::string> records) const {
  StreamMessage message;
  *message.mutable_stamp() = last_;
  message.mutable_stamp()->set_message(RandomId());
  message.mutable_stamp()->clear_sequence();
  const size_t limit =
      std::min(stream_->max_message_bytes(), kUsualMessageBytes);
  size_t bytes = kStampBytes;
  for (const std::string& record : records) {
    bytes += record.size() + kBytesAroundRecord;
    if (bytes > limit) {
      if (message.records_size() > 0) break;
      RETURN_IF_ERROR(CheckSize(record));
    }
    message.add_records(record);
  }
  return message;
}

absl::StatusOr<SharedLog::Published> SharedLog::Publish(
    absl::Span<const std::string> records) {
  ASSIGN_OR_RETURN(const StreamMessage message, Pack(records));
  const uint64_t id = message.stamp().message();
  ASSIGN_OR_RETURN(
      const uint64_t sequence,
      stream_->Publish(message.SerializeAsString(), id, std::nullopt));
  return Published{id, sequence, static_cast<size_t>(message.records_size())};
}

absl::Status SharedLog::Move(EventLog& log) {
  ASSIGN_OR_RETURN(const std::optional<Stamp> stamp, LastStamp(log));
  if (stamp) {
    const absl::Status opened = stream_->Open(/*create=*/false);
    if (!absl::IsDataLoss(opened)) RETURN_IF_ERROR(opened);
    ASSIGN_OR_RETURN(const std::optional<StreamMessage> sent,
                     Get(stamp->sequence()));
    if (sent && sent->stamp().message() == stamp->message())
      return absl::OkStatus();
    return absl::FailedPreconditionError(
        "the data belongs to a replica of another stream; restore its backup, "
        "and move that");
  }
  RETURN_IF_ERROR(stream_->Open(/*create=*/true));
  // As a single server used, so that the move changes no result.
  last_.set_vector_target(kernels::TargetName());
  last_.set_stream(RandomId());
  storage::LogRecord moved;
  moved.set_moved(true);
  const auto taken = [] {
    return absl::FailedPreconditionError(
        "the stream holds other events; stop its replicas, and use a new one");
  };

  for (uint64_t position = 1; position <= log.last() + 1;) {
    std::vector<std::string> records = {moved.SerializeAsString()};
    if (position <= log.last()) {
      ASSIGN_OR_RETURN(records, log.Read(position, kUsualMessageBytes));
      std::for_each(records.begin(), records.end(), RemoveStamp);
    }
    last_.set_moving(position <= log.last());
    ASSIGN_OR_RETURN(StreamMessage message, Pack(records));
    ASSIGN_OR_RETURN(std::optional<StreamMessage> sent,
                     Get(last_.sequence() + 1));
    if (!sent) {
      const absl::Status status =
          stream_
              ->Publish(message.SerializeAsString(), message.stamp().message(),
                        last_.sequence())
              .status();
      RETURN_IF_ERROR(absl::IsAborted(status) ? taken() : status);
    } else if (sent->records().empty() ||
               sent->records_size() > std::ssize(records) ||
               !std::equal(sent->records().begin(), sent->records().end(),
                           records.begin())) {
      return taken();
    } else {
      message = *std::move(sent);
    }
    message.mutable_stamp()->set_sequence(last_.sequence() + 1);
    last_ = message.stamp();
    position += message.records_size();
  }
  *moved.mutable_stamp() = last_;
  return log.Append({moved.SerializeAsString()}).status();
}

}  // namespace citecast
