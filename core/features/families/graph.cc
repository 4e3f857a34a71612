// How much, and how lately, the candidate, its authors and its references are
// cited.

#include "core/features/family.h"
#include "core/features/paper_features.h"

namespace citecast {

FamilyDefinition GraphFamily() {
  using enum Feature::Shape;
  return {
      Family::kGraph,
      [](const Knowledge&) { return true; },
      nullptr,
      {
          {"log_in_degree", 0, kLog, kInDegree},
          {"log_second_in_degree", 0, kLog, kSecondInDegree},
          {"log_recent_in_degree", 0, kLog, kRecentInDegree},
          {"log_seller", 0, kLog, kSeller},
          {"log_broker", 0, kLog, kBroker},
          {"log_buyer", 0, kLog, kBuyer},
          {"log_out_degree", 0.2, kLog, kOutDegree},
          {"log_second_out_degree", 0, kLog, kSecondOutDegree},
          {"cited_30_days", 0, kDecayed, kDecayedColumn, kDecayDays[0]},
          {"cited_180_days", 0.8, kDecayed, kDecayedColumn + 1, kDecayDays[1]},
          {"cited_730_days", 0.3, kDecayed, kDecayedColumn + 2, kDecayDays[2]},
          {"ever_cited", 0.3, kAny, kInDegree},
          {"author_fame", 0, kLog, kFameColumn},
          {"reference_heat", 0, kLog, kHeatColumn},
          Product("fame_when_cited", 0, "author_fame", "cited_730_days"),
          Product("cited_180_days_squared", 0, "cited_180_days",
                  "cited_180_days"),
          Product("in_degree_squared", 0, "log_in_degree", "log_in_degree"),
      }};
}

}  // namespace citecast
