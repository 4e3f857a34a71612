#ifndef CITECAST_CORE_FLAGS_MODEL_FLAGS_H_
#define CITECAST_CORE_FLAGS_MODEL_FLAGS_H_

#include <functional>

#include "CLI/App.hpp"
#include "core/events/settings.h"

namespace citecast {

// Adds the flags that the server and `citecast evaluate` share. Parsing writes
// to `settings` and `threads`, which must outlive `app`; call
// settings.Validate() afterwards.
void AddModelFlags(CLI::App& app, ModelSettings& settings, int& threads);

// After parsing, a function that sets the settings that were given to their
// values in `parsed`, and leaves the rest.
std::function<void(ModelSettings&)> GivenModelFlags(
    const CLI::App& app, const ModelSettings& parsed);

}  // namespace citecast

#endif  // CITECAST_CORE_FLAGS_MODEL_FLAGS_H_
