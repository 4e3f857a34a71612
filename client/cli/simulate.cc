#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "client/cli/commands.h"
#include "client/cli/progress_bar.h"
#include "client/cli/terminal.h"
#include "client/formats/json_lines_writer.h"
#include "core/base/status_macros.h"
#include "core/simulation/simulator.h"

namespace citecast {

absl::Status RunSimulate(const GlobalOptions& /*global*/,
                         const SimulationOptions& options) {
  constexpr size_t kChunkBytes = size_t{64} << 10;
  RETURN_IF_ERROR(options.Validate());
  // A bar would be drawn among the papers.
  const bool show_progress = isatty(STDOUT_FILENO) == 0;
  ProgressBar progress("Simulating", "paper");
  uint64_t papers = 0;
  std::string chunk;
  RETURN_IF_ERROR(Simulate(options, [&](const PaperEvent& paper) {
    AppendJsonLine(paper, chunk);
    ++papers;
    if (chunk.size() < kChunkBytes) return absl::OkStatus();
    if (show_progress) progress.Update(papers, papers, options.papers);
    RETURN_IF_ERROR(Print(chunk));
    chunk.clear();
    return absl::OkStatus();
  }));
  return Print(chunk);
}

}  // namespace citecast
