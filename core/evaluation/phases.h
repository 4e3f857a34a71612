#ifndef CITECAST_CORE_EVALUATION_PHASES_H_
#define CITECAST_CORE_EVALUATION_PHASES_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "core/events/event.h"

namespace citecast {

// Splits a stream of events the same way for `import` and `evaluate`: `build`
// citing papers go in as history, the next `train` with the trigger held, then
// an update is forced, and the rest are learned from as usual. A citing paper
// is one that cites a paper from earlier in the stream.
class Phases {
 public:
  Phases(uint64_t build, uint64_t train) : build_(build), train_(train) {}

  struct Step {
    // To be sent before the event, if set.
    std::optional<UpdateEvent> update;
    // The event's flag.
    Learning learning = Learning::kLearn;
  };
  // Call once for each event, in order.
  Step Next(const Event& event);

  // The update still to be sent if the stream ends during training.
  std::optional<UpdateEvent> Finish();

  // True once every further step is the default one, so Next() may be skipped.
  bool done() const { return done_; }

 private:
  // Notes the event's ids. Returns that of the citing paper it makes, or null.
  const std::string* NewCiter(const Event& event);

  const uint64_t build_;
  const uint64_t train_;
  uint64_t citers_ = 0;
  bool done_ = build_ == 0 && train_ == 0;
  std::string last_citer_;
  absl::flat_hash_map<std::string, bool> has_cited_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_EVALUATION_PHASES_H_
