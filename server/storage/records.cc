#include "server/storage/records.h"

#include <variant>

#include "proto/convert/events.h"
#include "proto/convert/time.h"
#include "server/storage/log_record.pb.h"

namespace citecast {
namespace {

// A tag, a varint and a stamp.
constexpr size_t kMaxSkipBytes = 64;

storage::Settings ToStored(const ModelSettings& settings) {
  storage::Settings stored;
  stored.set_model(static_cast<uint32_t>(settings.model));
  stored.set_mode(static_cast<uint32_t>(settings.mode));
  stored.set_q(settings.q);
  stored.set_window(settings.window);
  if (settings.lambda) stored.set_lambda(*settings.lambda);
  stored.set_rounds(settings.rounds);
  if (settings.move) stored.set_move(static_cast<uint32_t>(*settings.move));
  stored.set_topics(settings.topics);
  stored.set_refresh(static_cast<uint32_t>(settings.refresh));
  stored.set_sample(settings.sample);
  stored.set_without(settings.without);
  stored.set_postings(settings.postings);
  return stored;
}

ModelSettings FromStored(const storage::Settings& stored) {
  ModelSettings settings{.model = static_cast<ModelKind>(stored.model()),
                         .mode = static_cast<Mode>(stored.mode()),
                         .q = stored.q(),
                         .window = stored.window(),
                         .rounds = stored.rounds(),
                         .topics = stored.topics(),
                         .refresh = static_cast<Refresh>(stored.refresh()),
                         .sample = stored.sample(),
                         .without = stored.without()};
  if (stored.has_postings()) settings.postings = stored.postings();
  if (stored.has_lambda()) settings.lambda = stored.lambda();
  if (stored.has_move()) settings.move = static_cast<Move>(stored.move());
  return settings;
}

}  // namespace

std::string EncodeRecord(const Event& event) {
  storage::LogRecord record;
  if (const auto* change = std::get_if<SettingsEvent>(&event.kind)) {
    *record.mutable_settings() = ToStored(change->settings);
  } else if (const auto* restore = std::get_if<RestoreEvent>(&event.kind)) {
    record.set_restored_as(restore->sequence);
  } else if (std::holds_alternative<RefreshEvent>(event.kind)) {
    record.set_refresh(true);
  } else {
    *record.mutable_event() = ToProto(event);
    *record.mutable_received() = ToProto(event.received);
  }
  return record.SerializeAsString();
}

std::string EncodeSkip(uint64_t sequence) {
  storage::LogRecord record;
  record.set_skip(sequence);
  return record.SerializeAsString();
}

absl::StatusOr<Event> DecodeRecord(const std::string& record) {
  storage::LogRecord message;
  if (!message.ParseFromString(record)) message.Clear();
  switch (message.kind_case()) {
    case storage::LogRecord::kEvent: {
      Event event = FromProto(message.event());
      event.received = FromProto(message.received());
      return event;
    }
    case storage::LogRecord::kSettings:
      return Event{SettingsEvent{FromStored(message.settings())}};
    case storage::LogRecord::kRestoredAs:
      return Event{RestoreEvent{message.restored_as()}};
    case storage::LogRecord::kRefresh:
      return Event{RefreshEvent{}};
    case storage::LogRecord::kSkip:
      return Event{MalformedEvent{"a skip"}};
    case storage::LogRecord::kMoved:
      return Event{MalformedEvent{"a move"}};
    case storage::LogRecord::KIND_NOT_SET:
      break;
  }
  return absl::DataLossError(
      "the log has a record that this build cannot read");
}

std::optional<uint64_t> DecodeSkip(const std::string& record) {
  storage::LogRecord message;
  if (record.size() > kMaxSkipBytes || !message.ParseFromString(record) ||
      !message.has_skip()) {
    return std::nullopt;
  }
  return message.skip();
}

}  // namespace citecast
