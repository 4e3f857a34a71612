#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/failed_updates.h"
#include "client/cli/input.h"
#include "client/cli/messages.h"
#include "client/cli/progress_bar.h"
#include "client/cli/summary.h"
#include "client/cli/terminal.h"
#include "client/import/send.h"
#include "core/base/status_macros.h"
#include "proto/convert/events.h"

namespace citecast {
namespace {

absl::StatusOr<SendReport> Send(const Client& client, Catalog& catalog,
                                const ImportOptions& options) {
  ProgressBar bar("Importing", "paper");
  return SendCatalog(client, catalog,
                     {.build = options.build,
                      .train = options.train,
                      .create_cited = options.create_cited,
                      .force = options.force,
                      .progress = [&](uint64_t done, uint64_t total) {
                        bar.Update(done, done, total);
                      }});
}

std::string ToJson(const Tally& tally, const std::optional<SendReport>& sent) {
  JsonWriter json;
  AddSummary(tally, json);
  json.Add("rejected", tally[Finding::kBadRecord].count);
  if (!sent) return std::string(json.Finish());
  json.Add("applied", sent->applied);
  json.Add("duplicates", sent->duplicates);
  json.Add("history", sent->history);
  json.StartObject("references");
  json.Add("added", sent->references.added);
  json.Add("waiting", sent->references.waiting);
  json.Add("self_citations", sent->references.self_citations);
  json.Add("repeated", sent->references.repeated);
  json.Add("removed", sent->references.removed);
  json.Add("late", sent->references.late);
  json.EndObject();
  json.Add("updates", sent->updates);
  // In quotes, as protobuf prints it for the other commands.
  json.Add("sequence", absl::StrCat(sent->sequence));
  return std::string(json.Finish());
}

std::string ToText(const Tally& tally, const std::optional<SendReport>& sent) {
  Table table("ll");
  AddSummary(tally, table);
  if (!sent) return table.ToString();
  const v1::ReferenceCounts references = ToProto(sent->references);
  table.Add("Papers", absl::StrCat(sent->applied, " applied, ",
                                   Counted(sent->duplicates, "duplicate")));
  if (sent->history > 0) {
    table.Add("History", absl::StrCat("the oldest ", sent->history,
                                      " went in without learning"));
  }
  table.Add("References", ReferencesText(references));
  table.Add("Updates", absl::StrCat(sent->updates, " fired"));
  return table.ToString() + ReferenceNotes(references);
}

}  // namespace

absl::Status RunImport(const GlobalOptions& global,
                       const ImportOptions& options) {
  std::optional<Client> client;
  if (!options.dry_run) {
    ASSIGN_OR_RETURN(client, Connect(global));
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<Catalog> catalog,
                   ReadInput(options.input));
  std::optional<SendReport> sent;
  if (client) {
    ASSIGN_OR_RETURN(sent, Send(*client, *catalog, options));
  } else {
    RETURN_IF_ERROR(catalog->ForEach(
        [](JoinedPaper& /*joined*/) { return absl::OkStatus(); }));
  }
  const Tally& tally = catalog->tally();
  absl::Status printed =
      Print(global.json ? ToJson(tally, sent) : ToText(tally, sent));
  if (sent) RETURN_IF_ERROR(WarnOfFailedUpdates(*client, *sent));
  RETURN_IF_ERROR(Verdict(tally));
  return printed;
}

}  // namespace citecast
