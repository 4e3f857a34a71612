#include "core/events/validate.h"

#include <cmath>
#include <optional>
#include <string>
#include <variant>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"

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

absl::Status ValidateId(absl::string_view field, absl::string_view id) {
  if (absl::StripAsciiWhitespace(id).empty()) {
    return Invalid(field, "an id must not be empty");
  }
  return AtMost(field, id.size(), kMaxIdBytes, "bytes");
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
  RETURN_IF_ERROR(AtMost("title", paper.title.size(), kMaxTitleBytes, "bytes"));
  RETURN_IF_ERROR(
      AtMost("abstract", paper.abstract.size(), kMaxAbstractBytes, "bytes"));
  RETURN_IF_ERROR(
      AtMost("authors", paper.authors.size(), kMaxAuthors, "names"));
  for (const std::string& author : paper.authors) {
    RETURN_IF_ERROR(AtMost("authors", author.size(), kMaxAuthorBytes, "bytes"));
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
  return AtMost("cited", removal.cited.size(), kMaxIdBytes, "bytes");
}

absl::Status ValidateKind(const UpdateEvent& update) {
  return AtMost("key", update.key.size(), 2 * kMaxIdBytes, "bytes");
}

absl::Status ValidateKind(const MalformedEvent& event) {
  return absl::InvalidArgumentError(event.reason);
}

}  // namespace

absl::Status Validate(const Event& event) {
  return std::visit([](const auto& kind) { return ValidateKind(kind); },
                    event.kind);
}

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

absl::Status ValidateTime(absl::string_view field, absl::Time time) {
  if (time >= kYear1 && time < kYear10000) return absl::OkStatus();
  return Invalid(field, "must be a valid time in the years 1 to 9999");
}

}  // namespace citecast
