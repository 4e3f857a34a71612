// How like the draft's the candidate's text is.

#include "core/features/family.h"

namespace citecast {
namespace {

void Gather(Evidence& evidence) {
  evidence.FindSimilar();
  const std::vector<Similar>& similar = evidence.similar;
  // Measured from the last one kept, the signal has no step there.
  const float floor =
      similar.size() == Evidence::kSimilar ? similar.back().cosine : 0;
  for (size_t rank = 0; rank < similar.size(); ++rank) {
    evidence.Add(similar[rank].paper, kCosine, similar[rank].cosine - floor);
    evidence.Add(similar[rank].paper, kCloseness,
                 1 / static_cast<float>(rank + 3));
  }
}

}  // namespace

FamilyDefinition WordsFamily() {
  using enum Feature::Shape;
  return {
      Family::kWords,
      [](const Knowledge& known) { return known.content >= Knowledge::kTitle; },
      Gather,
      {
          {"cosine", 0, kLinear, kCosine, 10},
          {"log_cosine", 0, kLog, kCosine, 100},
          {"closeness", 0, kLog, kCloseness, 500},
          Product("closeness_while_new", 0, "closeness", "new_180_days"),
          Product("closeness_by_age", 0, "closeness", "log_age"),
          Product("closeness_when_cited", 0, "closeness", "cited_730_days"),
      }};
}

}  // namespace citecast
