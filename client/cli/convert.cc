#include <iostream>
#include <string>

#include "client/cli/commands.h"
#include "client/cli/input.h"
#include "client/cli/paper_printer.h"
#include "client/cli/summary.h"
#include "core/base/status_macros.h"

namespace citecast {

absl::Status RunConvert(const GlobalOptions& /*global*/,
                        const ConvertOptions& options) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Catalog> catalog,
                   ReadInput(options.input));
  {
    PaperPrinter printer("Converting");
    RETURN_IF_ERROR(catalog->ForEach([&](const JoinedPaper& joined) {
      return printer.Add(joined.paper, catalog->tally().papers);
    }));
    RETURN_IF_ERROR(printer.Flush());
  }
  Table table("ll");
  AddSummary(catalog->tally(), table);
  std::cerr << table.ToString();
  return Verdict(catalog->tally());
}

}  // namespace citecast
