// The engine's state as bytes, in the byte order of a 64-bit machine. Each
// build reads what every earlier release wrote.

#ifndef CITECAST_CORE_ENGINE_SAVED_STATE_H_
#define CITECAST_CORE_ENGINE_SAVED_STATE_H_

#include <iosfwd>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/engine/state.h"

namespace citecast {

absl::Status SaveState(const EngineState& state, std::ostream& out);

// The bytes must be intact: check them first. Unimplemented for a layout newer
// than this build.
absl::StatusOr<EngineState> LoadState(std::istream& in);

}  // namespace citecast

#endif  // CITECAST_CORE_ENGINE_SAVED_STATE_H_
