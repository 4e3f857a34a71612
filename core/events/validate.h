// The checks that need no state, and the limits that they enforce.

#ifndef CITECAST_CORE_EVENTS_VALIDATE_H_
#define CITECAST_CORE_EVENTS_VALIDATE_H_

#include <cstddef>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "core/events/event.h"

namespace citecast {

inline constexpr size_t kMaxIdBytes = 512;
inline constexpr size_t kMaxTitleBytes = 8'192;
inline constexpr size_t kMaxAbstractBytes = 131'072;
inline constexpr size_t kMaxAuthorBytes = 2'048;
inline constexpr size_t kMaxAuthors = 30'000;
inline constexpr size_t kMaxReferences = 50'000;
inline constexpr size_t kMaxAliases = 100;
inline constexpr size_t kMaxTopics = 512;

// Each returns InvalidArgument with a message of the form "field: reason".
absl::Status Validate(const Event& event);
absl::Status Validate(const PaperEvent& paper);
absl::Status ValidateTopics(absl::Span<const float> topics);
// Accepts no proportions, or one for each of the library's topics.
absl::Status ValidateTopicCount(size_t count, size_t topics);
// Times run from the year 1 to the year 9999.
absl::Status ValidateTime(absl::string_view field, absl::Time time);

}  // namespace citecast

#endif  // CITECAST_CORE_EVENTS_VALIDATE_H_
