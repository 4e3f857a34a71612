#ifndef CITECAST_CLIENT_CLI_INPUT_H_
#define CITECAST_CLIENT_CLI_INPUT_H_

#include <memory>

#include "absl/status/statusor.h"
#include "client/cli/commands.h"
#include "client/import/catalog.h"

namespace citecast {

// Reads the files given to a command, under a progress bar. What is wrong in
// them is reported on standard error and counted, and reading goes on. Fails at
// once if a file is missing.
absl::StatusOr<std::unique_ptr<Catalog>> ReadInput(const InputOptions& options);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_INPUT_H_
