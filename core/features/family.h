// The extended model's features come in families, one to a file. To add one,
// add a line to its family's list, and any new signal to evidence.h.

#ifndef CITECAST_CORE_FEATURES_FAMILY_H_
#define CITECAST_CORE_FEATURES_FAMILY_H_

#include <cstdint>
#include <vector>

#include "core/events/settings.h"
#include "core/features/draft.h"
#include "core/features/evidence.h"

namespace citecast {

struct Feature {
  enum class Shape : uint8_t {
    kLog,           // log(1 + scale * x)
    kLinear,        // scale * x
    kAny,           // 1 if x > 0
    kDecay,         // exp((x - today) / scale), for a day x
    kDecayed,       // log(1 + that)
    kLogAge,        // log(1 + (today - x) / scale)
    kMatchSquared,  // (scale * the sum of the topics' features)^2
    kProduct,       // Of two earlier features.
  };

  const char* name;
  // Its weight before any learning, in a head whose last family this is.
  float start = 0;
  Shape shape = Shape::kLog;
  // A shared column in a family without evidence, and otherwise a Signal.
  uint8_t input = 0;
  float scale = 1;
  const char* left = nullptr;
  const char* right = nullptr;
};

inline Feature Product(const char* name, float start, const char* left,
                       const char* right) {
  return {name, start, Feature::Shape::kProduct, 0, 1, left, right};
}

struct FamilyDefinition {
  Family family;
  // Whether a head with this knowledge has it.
  bool (*applies)(const Knowledge&);
  // Adds its signals, and may read those of the families before it. Null if it
  // reads the shared columns.
  void (*gather)(Evidence&);
  std::vector<Feature> features;
};

FamilyDefinition GraphFamily();
FamilyDefinition AgeFamily();
FamilyDefinition TopicsFamily();
FamilyDefinition WordsFamily();
FamilyDefinition NeighboursFamily();
FamilyDefinition AuthorsFamily();
FamilyDefinition CoCitationFamily();
FamilyDefinition ReferencesFamily();

}  // namespace citecast

#endif  // CITECAST_CORE_FEATURES_FAMILY_H_
