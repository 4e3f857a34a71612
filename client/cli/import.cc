#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "client/bulk_writer.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/input.h"
#include "client/cli/messages.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/client.h"
#include "client/formats/json_writer.h"
#include "core/base/status_macros.h"
#include "core/evaluation/phases.h"
#include "proto/convert/events.h"
#include "proto/convert/time.h"

namespace citecast {
namespace {

struct Summary {
  uint64_t applied = 0;
  uint64_t duplicates = 0;
  uint64_t rejected = 0;
  ReferenceCounts references;
  uint64_t updates = 0;
  uint32_t first_update = 0;
  uint64_t sequence = 0;

  void CountUpdate(const v1::Receipt& receipt) {
    if (receipt.update() != 0 && updates++ == 0) {
      first_update = receipt.update();
    }
  }

  void CountRecord(const v1::Receipt& receipt) {
    if (receipt.outcome() == v1::OUTCOME_APPLIED) ++applied;
    if (receipt.outcome() == v1::OUTCOME_DUPLICATE) ++duplicates;
    const v1::ReferenceCounts& counts = receipt.references();
    references += {.added = counts.added(),
                   .waiting = counts.waiting(),
                   .self_citations = counts.self_citations(),
                   .repeated = counts.repeated(),
                   .removed = counts.removed(),
                   .late = counts.late()};
    CountUpdate(receipt);
  }
};

absl::StatusOr<Summary> Send(const Client& client, const ImportOptions& options,
                             Input& input) {
  Summary summary;
  BulkWriter writer(client);
  const auto send_update = [&](const std::optional<UpdateEvent>& update) {
    if (!update) return absl::OkStatus();
    v1::Event event;
    event.mutable_update()->set_key(update->key);
    return writer.Write(std::move(event),
                        [&summary](const v1::Receipt& receipt) {
                          summary.CountUpdate(receipt);
                        });
  };

  Phases phases(options.build, options.train);
  const auto send_record = [&](Event record, Input::Position position) {
    record.create_cited = options.create_cited;
    record.force = options.force;
    const Phases::Step step = phases.Next(record);
    record.learning = step.learning;
    RETURN_IF_ERROR(send_update(step.update));
    const auto on_receipt = [&summary, &input,
                             position](const v1::Receipt& receipt) {
      summary.CountRecord(receipt);
      if (receipt.outcome() == v1::OUTCOME_REJECTED) {
        input.Reject(position, receipt.error());
      }
    };
    return writer.Write(ToProto(record), on_receipt);
  };
  RETURN_IF_ERROR(input.Read("Importing", send_record));
  RETURN_IF_ERROR(send_update(phases.Finish()));
  ASSIGN_OR_RETURN(summary.sequence, writer.Finish());
  summary.rejected = input.rejected();
  return summary;
}

// Receipts say that an update ran, but not how it went.
absl::Status WarnOfFailedUpdates(const Client& client, const Summary& summary) {
  if (summary.updates == 0) return absl::OkStatus();
  v1::ListUpdatesRequest request;
  request.set_after(summary.first_update - 1);
  ASSIGN_OR_RETURN(const v1::ListUpdatesResponse list,
                   client.ListUpdates(request));
  for (const v1::UpdateSummary& update : list.updates()) {
    if (!update.error().empty()) Warn(UpdateFailure(update));
  }
  return absl::OkStatus();
}

std::string ToJson(const Summary& summary) {
  JsonWriter json;
  json.Add("applied", summary.applied);
  json.Add("duplicates", summary.duplicates);
  json.Add("rejected", summary.rejected);
  json.StartObject("references");
  json.Add("added", summary.references.added);
  json.Add("waiting", summary.references.waiting);
  json.Add("self_citations", summary.references.self_citations);
  json.Add("repeated", summary.references.repeated);
  json.Add("removed", summary.references.removed);
  json.Add("late", summary.references.late);
  json.EndObject();
  json.Add("updates", summary.updates);
  // In quotes, as protobuf prints it for the other commands.
  json.Add("sequence", absl::StrCat(summary.sequence));
  return std::string(json.Finish());
}

std::string ToText(const Summary& summary) {
  const v1::ReferenceCounts references = ToProto(summary.references);
  Table table("ll");
  table.Add("Records", absl::StrCat(summary.applied, " applied, ",
                                    Counted(summary.duplicates, "duplicate"),
                                    ", ", summary.rejected, " rejected"));
  table.Add("References", ReferencesText(references));
  table.Add("Updates", absl::StrCat(summary.updates, " fired"));
  return table.ToString() + ReferenceNotes(references);
}

}  // namespace

absl::Status RunImport(const GlobalOptions& global,
                       const ImportOptions& options) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  Input input(options.files);
  ASSIGN_OR_RETURN(const Summary summary, Send(client, options, input));
  absl::Status printed = Print(global.json ? ToJson(summary) : ToText(summary));
  RETURN_IF_ERROR(WarnOfFailedUpdates(client, summary));
  RETURN_IF_ERROR(input.Verdict());
  return printed;
}

}  // namespace citecast
