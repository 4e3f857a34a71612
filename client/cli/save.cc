// The commands that copy the library out: backup and export.

#include <unistd.h>

#include <cstdint>
#include <string>
#include <variant>

#include "absl/strings/str_cat.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/progress_bar.h"
#include "client/cli/terminal.h"
#include "client/client.h"
#include "client/formats/json_lines_writer.h"
#include "client/formats/json_writer.h"
#include "client/replacement_file.h"
#include "core/base/status_macros.h"
#include "proto/convert/events.h"

namespace citecast {
namespace {

// Returns the number of papers.
absl::StatusOr<uint64_t> Export(const Client& client, Append append,
                                bool show_progress) {
  ProgressBar progress("Exporting", "paper");
  uint64_t papers = 0;
  RETURN_IF_ERROR(
      client.ExportPapers([&](const v1::ExportPapersResponse& page) {
        std::string lines;
        v1::Event event;
        for (const v1::Paper& paper : page.papers()) {
          *event.mutable_paper() = paper;
          AppendJsonLine(std::get<PaperEvent>(FromProto(event).kind), lines);
        }
        papers += page.papers_size();
        if (show_progress) progress.Update(papers, 0, 0);
        return append(lines);
      }));
  return papers;
}

}  // namespace

absl::Status RunBackup(const GlobalOptions& global,
                       const BackupOptions& options) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  uint64_t bytes = 0;
  uint64_t sequence = 0;
  RETURN_IF_ERROR(ReplaceFile(options.file, [&](Append append) {
    ProgressBar progress("Backing up", "byte");
    const absl::StatusOr<uint64_t> last =
        client.Backup([&](absl::string_view data) {
          bytes += data.size();
          progress.Update(bytes, 0, 0);
          return append(data);
        });
    sequence = last.value_or(0);
    return last.status();
  }));
  if (!global.json) {
    return Print(absl::StrCat("Saved ", Counted(bytes, "byte"), " in ",
                              Printable(options.file), ", up to sequence ",
                              sequence, ".\n"));
  }
  JsonWriter json;
  json.Add("bytes", bytes);
  json.Add("sequence", absl::StrCat(sequence));
  return Print(json.Finish());
}

absl::Status RunExport(const GlobalOptions& global,
                       const ExportOptions& options) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  if (options.file == "-") {
    // On a terminal, a bar would be drawn among the papers.
    return Export(client, Print, isatty(STDOUT_FILENO) == 0).status();
  }
  absl::StatusOr<uint64_t> papers;
  RETURN_IF_ERROR(ReplaceFile(options.file, [&](Append append) {
    papers = Export(client, append, /*show_progress=*/true);
    return papers.status();
  }));
  if (!global.json) {
    return Print(absl::StrCat("Saved ", Counted(*papers, "paper"), " in ",
                              Printable(options.file), ".\n"));
  }
  JsonWriter json;
  json.Add("papers", *papers);
  return Print(json.Finish());
}

}  // namespace citecast
