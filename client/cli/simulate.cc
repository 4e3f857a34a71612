#include "client/cli/commands.h"
#include "client/cli/paper_printer.h"
#include "core/base/status_macros.h"
#include "core/simulation/simulator.h"

namespace citecast {

absl::Status RunSimulate(const GlobalOptions& /*global*/,
                         const SimulationOptions& options) {
  RETURN_IF_ERROR(options.Validate());
  PaperPrinter printer("Simulating");
  RETURN_IF_ERROR(Simulate(options, [&](const PaperEvent& paper) {
    return printer.Add(paper, options.papers);
  }));
  return printer.Flush();
}

}  // namespace citecast
