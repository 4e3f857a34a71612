#ifndef CITECAST_CLIENT_CLI_PAPER_PRINTER_H_
#define CITECAST_CLIENT_CLI_PAPER_PRINTER_H_

#include <unistd.h>

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "client/cli/progress_bar.h"
#include "client/cli/terminal.h"
#include "client/formats/json_lines_writer.h"
#include "core/events/event.h"

namespace citecast {

// Prints papers as JSON Lines, under a progress bar.
class PaperPrinter {
 public:
  explicit PaperPrinter(std::string label) : bar_(std::move(label), "paper") {}

  absl::Status Add(const PaperEvent& paper, uint64_t total) {
    AppendJsonLine(paper, chunk_);
    ++papers_;
    if (chunk_.size() < kChunkBytes) return absl::OkStatus();
    if (shows_bar_) bar_.Update(papers_, papers_, total);
    return Flush();
  }

  absl::Status Flush() {
    absl::Status printed = Print(chunk_);
    chunk_.clear();
    return printed;
  }

 private:
  static constexpr size_t kChunkBytes = 64 << 10;

  // On a terminal it would be drawn among the papers.
  const bool shows_bar_ = isatty(STDOUT_FILENO) == 0;
  ProgressBar bar_;
  uint64_t papers_ = 0;
  std::string chunk_;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_PAPER_PRINTER_H_
