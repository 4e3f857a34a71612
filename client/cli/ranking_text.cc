#include "client/cli/ranking_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/csv.h"
#include "client/cli/messages.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/client.h"
#include "client/formats/bibtex/writer.h"
#include "core/base/status_macros.h"
#include "core/base/text.h"

namespace citecast {
namespace {

std::string ReasonsText(const v1::RankedPaper& paper) {
  if (paper.reasons().empty()) return "";
  Table table("lrll");
  for (const v1::Reason& reason : paper.reasons()) {
    table.Add("    ", absl::StrFormat("%+.2f", reason.score()), reason.family(),
              reason.evidence());
    for (const v1::Witness& witness : reason.papers()) {
      table.Add("", "", "",
                absl::StrCat("  ", witness.id(), "  ", witness.title()));
    }
  }
  return table.ToString() + "\n";
}

std::string OneLine(std::string text) {
  std::ranges::replace_if(text, absl::ascii_isspace, ' ');
  return Printable(text);
}

// What an entry shows, in text that cannot steer a terminal.
PaperEvent PrintableFacts(const v1::Paper& paper) {
  PaperEvent facts;
  facts.id = Printable(paper.id());
  facts.time = absl::FromUnixSeconds(paper.time().seconds());
  facts.title = OneLine(paper.title());
  for (const std::string& author : paper.authors()) {
    facts.authors.push_back(OneLine(author));
  }
  facts.aliases.assign(paper.aliases().begin(), paper.aliases().end());
  return facts;
}

}  // namespace

std::string RankingTable(const v1::Ranking& ranking) {
  Table table("rrrlll");
  table.Add("Rank", "Probability", "Citations", "Date", "Id", "Title");
  for (const v1::RankedPaper& paper : ranking.papers()) {
    if (paper.unknown()) {
      table.Add("-", "-", "-", "-", paper.id(), "(not in the library)");
      continue;
    }
    table.Add(paper.rank(), absl::StrFormat("%#.4g", paper.probability()),
              paper.citations(), DateText(paper.time()), paper.id(),
              paper.title());
    table.AddBelow(ReasonsText(paper));
  }
  return absl::StrCat(
      ranking.papers().empty() ? "No papers to rank.\n" : table.ToString(),
      "Head ", Printable(ranking.head()), ", knowing ",
      Printable(ranking.knows()), ", model version ", ranking.model_version(),
      ", sequence ", ranking.sequence(), ".\n",
      ranking.untrained() ? kUntrainedNote : "");
}

std::string RankingCsv(const v1::Ranking& ranking) {
  Csv csv;
  csv.Add("rank", "probability", "citations", "date", "id", "title");
  for (const v1::RankedPaper& paper : ranking.papers()) {
    if (paper.unknown()) {
      csv.Add("", "", "", "", Printable(paper.id()), "");
    } else {
      csv.Add(paper.rank(), paper.probability(), paper.citations(),
              DateText(paper.time()), Printable(paper.id()),
              OneLine(paper.title()));
    }
  }
  return csv.text();
}

absl::Status PrintRankingBibtex(const Client& client,
                                const v1::Ranking& ranking) {
  BibtexWriter writer;
  for (const v1::RankedPaper& row : ranking.papers()) {
    const absl::StatusOr<v1::GetPaperResponse> found =
        client.GetPaper(row.id());
    if (absl::IsNotFound(found.status())) {
      Warn(Quoted(row.id()) + " is not in the library, and has no entry");
      continue;
    }
    RETURN_IF_ERROR(found.status());
    RETURN_IF_ERROR(Print(writer.Entry(PrintableFacts(found->paper()))));
  }
  return absl::OkStatus();
}

}  // namespace citecast
