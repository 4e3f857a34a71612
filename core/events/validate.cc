#include "core/events/validate.h"

#include <cmath>
#include <optional>
#include <string>
#include <variant>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/base/utf8.h"

namespace citecast {
namespace {

constexpr absl::Time kYear1 = absl::FromUnixSeconds(-62'135'596'800);
constexpr absl::Time kYear10000 = absl::FromUnixSeconds(253'402'300'800);

absl::Status Invalid(absl::string_view field, absl::string_view reason) {
  return absl::InvalidArgumentError(absl::StrCat(field, ": ", reason));
}

absl::Status AtMost(absl::string_view field, size_t size, size_t limit,
                    absl::string_view unit) {
  if (size <= limit) return absl::OkStatus();
  return Invalid(
      field, absl::StrCat(size, " ", unit, " is over the limit of ", limit));
}

absl::Status ValidateText(absl::string_view field, absl::string_view text,
                          size_t limit) {
  RETURN_IF_ERROR(AtMost(field, text.size(), limit, "bytes"));
  if (IsUtf8(text)) return absl::OkStatus();
  return Invalid(field, "not valid UTF-8");
}

absl::Status ValidateId(absl::string_view field, absl::string_view id) {
  if (absl::StripAsciiWhitespace(id).empty()) {
    return Invalid(field, "an id must not be empty");
  }
  return ValidateText(field, id, kMaxIdBytes);
}

absl::Status ValidateIds(absl::string_view field,
                         absl::Span<const std::string> ids, size_t limit) {
  RETURN_IF_ERROR(AtMost(field, ids.size(), limit, "ids"));
  for (const std::string& id : ids) RETURN_IF_ERROR(ValidateId(field, id));
  return absl::OkStatus();
}

absl::Status ValidateOptionalTime(const std::optional<absl::Time>& time) {
  return time ? ValidateTime("time", *time) : absl::OkStatus();
}

absl::Status ValidateKind(const PaperEvent& paper) {
  RETURN_IF_ERROR(ValidateId("id", paper.id));
  RETURN_IF_ERROR(ValidateOptionalTime(paper.time));
  RETURN_IF_ERROR(ValidateText("title", paper.title, kMaxTitleBytes));
  RETURN_IF_ERROR(ValidateText("abstract", paper.abstract, kMaxAbstractBytes));
  RETURN_IF_ERROR(
      AtMost("authors", paper.authors.size(), kMaxAuthors, "names"));
  for (const std::string& author : paper.authors) {
    RETURN_IF_ERROR(ValidateText("authors", author, kMaxAuthorBytes));
  }
  RETURN_IF_ERROR(ValidateIds("references", paper.references, kMaxReferences));
  RETURN_IF_ERROR(ValidateIds("aliases", paper.aliases, kMaxAliases));
  return ValidateTopics(paper.topics);
}

absl::Status ValidateKind(const CitationEvent& citation) {
  RETURN_IF_ERROR(ValidateId("citer", citation.citer));
  RETURN_IF_ERROR(ValidateId("cited", citation.cited));
  return ValidateOptionalTime(citation.time);
}

absl::Status ValidateKind(const RemovalEvent& removal) {
  RETURN_IF_ERROR(ValidateId("id", removal.id));
  return ValidateText("cited", removal.cited, kMaxIdBytes);
}

absl::Status ValidateKind(const UpdateEvent& update) {
  return ValidateText("key", update.key, 2 * kMaxIdBytes);
}

absl::Status ValidateKind(const SettingsEvent& event) {
  return event.settings.Validate();
}

absl::Status ValidateKind(const RefreshEvent& /*event*/) {
  return absl::OkStatus();
}

absl::Status ValidateKind(const RestoreEvent& /*event*/) {
  return absl::OkStatus();
}

absl::Status ValidateKind(const MalformedEvent& event) {
  return absl::InvalidArgumentError(event.reason);
}

}  // namespace

absl::Status Validate(const Event& event) {
  return std::visit([](const auto& kind) { return ValidateKind(kind); },
                    event.kind);
}

absl::Status Validate(const PaperEvent& paper) { return ValidateKind(paper); }

absl::Status ValidateTopics(absl::Span<const float> topics) {
  RETURN_IF_ERROR(AtMost("topics", topics.size(), kMaxTopics, "proportions"));
  for (const float share : topics) {
    if (!std::isfinite(share) || share < 0) {
      return Invalid("topics",
                     absl::StrCat("a proportion must be finite and not "
                                  "negative, got ",
                                  share));
    }
  }
  return absl::OkStatus();
}

absl::Status ValidateTopicCount(size_t count, size_t topics) {
  if (count == 0 || count == topics) return absl::OkStatus();
  return Invalid("topics", absl::StrCat("got ", count,
                                        " proportions, but the library has ",
                                        topics, " topics"));
}

absl::Status ValidateTime(absl::string_view field, absl::Time time) {
  if (time >= kYear1 && time < kYear10000) return absl::OkStatus();
  return Invalid(field, "must be a valid time in the years 1 to 9999");
}

}  // namespace citecast
