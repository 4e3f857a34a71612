#ifndef CITECAST_CORE_FLAGS_MODEL_FLAGS_H_
#define CITECAST_CORE_FLAGS_MODEL_FLAGS_H_

#include "CLI/App.hpp"
#include "core/events/settings.h"

namespace citecast {

// Adds the flags that the server and `citecast evaluate` share. Parsing writes
// to `settings` and `threads`, which must outlive `app`; call
// settings.Validate() afterwards.
void AddModelFlags(CLI::App& app, ModelSettings& settings, int& threads);

}  // namespace citecast

#endif  // CITECAST_CORE_FLAGS_MODEL_FLAGS_H_
