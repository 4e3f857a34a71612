#include "core/events/settings.h"

#include "absl/strings/str_cat.h"
#include "core/events/validate.h"

namespace citecast {
namespace {

// Outside this range the topic step's products leave the range of a float.
constexpr double kMinLambda = 1e-6;
constexpr double kMaxLambda = 1e12;
constexpr uint32_t kMaxRounds = 1000;
constexpr uint32_t kMinSample = 100;

}  // namespace

const char* Name(ModelKind model) {
  return kModelNames.at(static_cast<size_t>(model));
}
const char* Name(Mode mode) { return kModeNames.at(static_cast<size_t>(mode)); }
const char* Name(Move move) { return kMoveNames.at(static_cast<size_t>(move)); }

const char* Name(Family family) {
  return kFamilyNames.at(static_cast<size_t>(family));
}
const char* Name(Refresh refresh) {
  return kRefreshNames.at(static_cast<size_t>(refresh));
}

absl::Status ModelSettings::Validate() const {
  if (q < 1) return absl::InvalidArgumentError("q must be at least 1, got 0");
  if (!(Penalty() >= kMinLambda && Penalty() <= kMaxLambda)) {  // Or NaN.
    return absl::InvalidArgumentError(
        absl::StrCat("lambda must be between ", kMinLambda, " and ", kMaxLambda,
                     ", got ", Penalty()));
  }
  if (rounds < 1 || rounds > kMaxRounds) {
    return absl::InvalidArgumentError(absl::StrCat(
        "rounds must be between 1 and ", kMaxRounds, ", got ", rounds));
  }
  if (sample != 0 && sample < kMinSample) {
    return absl::InvalidArgumentError(absl::StrCat(
        "sample must be 0 or at least ", kMinSample, ", got ", sample));
  }
  if (topics > kMaxTopics) {
    return absl::InvalidArgumentError(
        absl::StrCat("topics must be at most ", kMaxTopics, ", got ", topics));
  }
  return absl::OkStatus();
}

}  // namespace citecast
