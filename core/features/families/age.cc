// How old the candidate is.

#include "core/features/family.h"
#include "core/features/paper_features.h"

namespace citecast {

FamilyDefinition AgeFamily() {
  using enum Feature::Shape;
  return {
      Family::kAge,
      [](const Knowledge&) { return true; },
      nullptr,
      {
          {"log_age", -0.3, kLogAge, kDayColumn, 30},
          {"new_7_days", 0, kDecay, kDayColumn, 7},
          {"new_30_days", 0, kDecay, kDayColumn, 30},
          {"new_180_days", 1.2, kDecay, kDayColumn, 180},
          {"new_730_days", 1, kDecay, kDayColumn, 730},
          Product("cited_while_new", 0, "log_in_degree", "new_180_days"),
          Product("fame_while_new", 0, "author_fame", "new_180_days"),
          Product("heat_while_new", 0, "reference_heat", "new_180_days"),
          Product("cited_by_age", 0, "cited_730_days", "log_age"),
          Product("references_while_new", 0, "log_out_degree", "new_180_days"),
      }};
}

}  // namespace citecast
