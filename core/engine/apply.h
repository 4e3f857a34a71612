// What one event does to the engine's state, short of the update that it fires.

#ifndef CITECAST_CORE_ENGINE_APPLY_H_
#define CITECAST_CORE_ENGINE_APPLY_H_

#include <functional>
#include <optional>

#include "core/engine/state.h"
#include "core/events/event.h"
#include "core/events/receipt.h"
#include "core/ranking/scorecard.h"

namespace citecast {

// Sees each citer before it is learned from. It must not call the engine.
using CitingObserver = std::function<void(const Citing&)>;

struct Applied {
  Receipt receipt;
  bool fires_update = false;
  bool fires_refresh = false;  // Which comes before the update.
};

// Why a SettingsEvent would be rejected, if it would.
absl::Status CheckSettings(const ModelSettings& settings,
                           const EngineState& state);

// The receipt for sending this event again without `force`; empty if it is new.
std::optional<Receipt> Recall(const Fingerprint& fingerprint,
                              const EngineState& state);

// Every event takes a sequence number. `observer` may be empty. The features
// may lag until CatchUp().
Applied ApplyEvent(const Event& event, const CitingObserver& observer,
                   EngineState& state);

// Brings the features up to date with the graph.
void CatchUp(EngineState& state);

}  // namespace citecast

#endif  // CITECAST_CORE_ENGINE_APPLY_H_
