// Bends the score of the topics where they are all that is known. Linear in the
// shares, it would be far too sure of the closest papers. The topic step holds
// this part fixed.

#include "core/features/family.h"

namespace citecast {

FamilyDefinition TopicsFamily() {
  return {Family::kTopics,
          [](const Knowledge& known) {
            return known.content == Knowledge::kTopics;
          },
          nullptr,
          {{"topic_match_squared", 0, Feature::Shape::kMatchSquared, 0, 10}}};
}

}  // namespace citecast
