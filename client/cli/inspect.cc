// The commands that describe the library: status, paper and search.

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/messages.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/cli/topic_names.h"
#include "client/client.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

std::string ReadOnlyBanner(const v1::GetStatusResponse& status) {
  if (status.read_only_reason().empty()) return "";
  std::string text =
      absl::StrCat("READ-ONLY: ", Printable(status.read_only_reason()), "\n");
  if (status.blocking_event() != 0) {
    absl::StrAppend(&text, "To give that event up for good: citecast skip ",
                    status.blocking_event(), "\n");
  }
  return text + "\n";
}

std::string ScorecardText(const v1::Scorecard& scorecard) {
  if (scorecard.model().citations() == 0) return "";
  Table table("lrrrr");
  table.Add("Recent updates", "Citations", "log p", "Recall@20", "Recall@100");
  const auto add = [&table](const char* name, const v1::Accuracy& accuracy) {
    table.Add(name, accuracy.citations(),
              absl::StrFormat("%.3f", accuracy.log_likelihood()),
              absl::StrFormat("%.3f", accuracy.recall_at_20()),
              absl::StrFormat("%.3f", accuracy.recall_at_100()));
  };
  add("model", scorecard.model());
  add("recent popularity", scorecard.recent_popularity());
  return absl::StrCat("\n", table.ToString());
}

std::string ToText(const v1::SearchPapersResponse& found) {
  if (found.papers().empty()) return "No paper has all those words.\n";
  Table table("rllll");
  table.Add("Citations", "Date", "Id", "Authors", "Title");
  for (const v1::FoundPaper& paper : found.papers()) {
    table.Add(paper.citations(), DateText(paper.time()), paper.id(),
              absl::StrJoin(paper.authors(), "; "), paper.title());
  }
  return absl::StrCat(table.ToString(), found.papers_size(), " of ",
                      Counted(found.matches(), "paper"), ".\n");
}

std::string ToText(const v1::GetStatusResponse& status) {
  Table table("ll");
  table.Add("Papers", status.papers());
  table.Add("Citations", status.citations());
  table.Add("Waiting references", status.waiting_references());
  table.Add("References sent", ReferencesText(status.references()));
  table.Add("Topics", status.topics());
  table.Add("Topic refreshes",
            absl::StrCat(status.refreshes(),
                         status.refreshing() ? ", and one is running" : ""));
  if (status.has_library_time()) {
    table.Add("Library time", TimeText(status.library_time()));
  }
  table.Add("Updates",
            absl::StrCat(status.updates(),
                         status.updating() ? ", and one is running" : ""));
  if (!status.last_update_error().empty()) {
    table.Add("Last update failed", status.last_update_error());
  }
  table.Add("Next update", absl::StrCat(status.pending_citations(), " of ",
                                        Counted(status.q(), "citation")));
  table.Add("Model version", status.model_version());
  table.Add("Sequence", status.sequence());
  table.Add("Newest snapshot",
            status.snapshot_sequence() == 0
                ? "none"
                : absl::StrCat("at sequence ", status.snapshot_sequence()));
  table.Add("Memory", absl::StrCat(status.memory_mib(), " of ",
                                   status.memory_budget_mib(), " MiB"));
  table.Add("Model checksum", status.model_checksum());
  table.Add("Vector target", status.vector_target());
  return ReadOnlyBanner(status) + table.ToString() +
         ScorecardText(status.scorecard());
}

std::string ToText(const v1::GetPaperResponse& response,
                   const TopicNames& names) {
  const v1::Paper& paper = response.paper();
  Table facts("ll");
  const auto add = [&facts](const char* name, const std::string& value) {
    if (!value.empty()) facts.Add(name, value);
  };
  add("Id", paper.id());
  add("Aliases", absl::StrJoin(paper.aliases(), ", "));
  if (paper.has_time()) add("Time", TimeText(paper.time()));
  add("Title", paper.title());
  add("Authors", absl::StrJoin(paper.authors(), "; "));
  add("Abstract", paper.abstract());
  add("References", absl::StrJoin(paper.references(), ", "));
  add("Waiting references", absl::StrJoin(response.waiting_references(), ", "));
  add("Topics", SourceText(response.topic_source()));
  const std::string topics = OwnAndCurrentText(
      {paper.topics().begin(), paper.topics().end()},
      {response.current_topics().begin(), response.current_topics().end()},
      names);

  Table links("lr");
  const google::protobuf::Descriptor& statistics =
      *v1::LinkStatistics::descriptor();
  for (int i = 0; i < statistics.field_count(); ++i) {
    links.Add(statistics.field(i)->name(),
              v1::LinkStatistics::GetReflection()->GetUInt32(
                  response.links(), statistics.field(i)));
  }
  return absl::StrCat(facts.ToString(), topics, "\n", links.ToString());
}

}  // namespace

absl::Status RunStatus(const GlobalOptions& global,
                       const NoOptions& /*options*/) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::GetStatusResponse status, client.GetStatus());
  return global.json ? PrintJson(status) : Print(ToText(status));
}

absl::Status RunSearch(const GlobalOptions& global,
                       const SearchOptions& options) {
  v1::SearchPapersRequest request;
  request.set_words(absl::StrJoin(options.words, " "));
  request.set_top(options.top);
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::SearchPapersResponse found,
                   client.SearchPapers(request));
  return global.json ? PrintJson(found) : Print(ToText(found));
}

absl::Status RunPaper(const GlobalOptions& global,
                      const PaperOptions& options) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::GetPaperResponse paper,
                   client.GetPaper(options.id));
  if (global.json) return PrintJson(paper);
  ASSIGN_OR_RETURN(const TopicNames names, TopicNames::Fetch(client));
  return Print(ToText(paper, names));
}

}  // namespace citecast
