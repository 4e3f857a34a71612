#include "client/import/send.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/bulk_writer.h"
#include "core/base/status_macros.h"
#include "core/evaluation/phases.h"
#include "core/events/parts.h"
#include "proto/convert/events.h"

namespace citecast {
namespace {

// How many of the oldest papers go in as history.
absl::StatusOr<uint64_t> ChooseHistory(Catalog& catalog) {
  if (catalog.references() < kLearnedCitations) return 0;
  std::vector<uint32_t> citations;
  RETURN_IF_ERROR(catalog.ForEach([&](const JoinedPaper& joined) {
    citations.push_back(joined.cited.size());
    return absl::OkStatus();
  }));
  for (uint64_t latest = 0; !citations.empty() && latest < kLearnedCitations;
       citations.pop_back()) {
    latest += citations.back();
  }
  return citations.size();
}

class Sender {
 public:
  Sender(const Client& client, Catalog& catalog, const SendOptions& options)
      : catalog_(catalog),
        options_(options),
        writer_(client),
        phases_(options.build.value_or(0), options.train.value_or(0)) {}

  absl::StatusOr<SendReport> Run() {
    uint64_t history = 0;
    if (!options_.build && !options_.train) {
      ASSIGN_OR_RETURN(history, ChooseHistory(catalog_));
    }
    uint64_t done = 0;
    RETURN_IF_ERROR(catalog_.ForEach([&](JoinedPaper& joined) {
      const bool is_history = ++done <= history;
      if (options_.progress) options_.progress(done, catalog_.tally().papers);
      if (joined.only_cited) return absl::OkStatus();  // Its citer makes it.
      last_id_ = joined.paper.id;
      if (FitsOneEvent(joined.paper)) {
        return Send(std::move(joined.paper), joined.origin, is_history);
      }
      for (PaperEvent& part : SplitIntoEvents(joined.paper)) {
        RETURN_IF_ERROR(Send(std::move(part), joined.origin, is_history));
      }
      return absl::OkStatus();
    }));
    RETURN_IF_ERROR(Send(phases_.Finish()));
    // The model is then ready whatever q is.
    if (history > 0)
      RETURN_IF_ERROR(Send(UpdateEvent{"backfilled up to " + last_id_}));
    ASSIGN_OR_RETURN(report_.sequence, writer_.Finish());
    return report_;
  }

 private:
  absl::Status Send(PaperEvent paper, Origin origin, bool is_history) {
    Event event{
        .kind = std::move(paper),
        .create_cited = options_.create_cited || catalog_.is_edge_list(),
        .force = options_.force};
    const Phases::Step step = phases_.Next(event);
    event.learning = is_history ? Learning::kHistory : step.learning;
    if (event.learning == Learning::kHistory) ++report_.history;
    RETURN_IF_ERROR(Send(step.update));
    return writer_.Write(
        ToProto(event),
        [this, origin](const v1::Receipt& receipt) { Count(receipt, origin); });
  }

  absl::Status Send(const std::optional<UpdateEvent>& update) {
    if (!update) return absl::OkStatus();
    return writer_.Write(
        ToProto(Event{*update}),
        [this](const v1::Receipt& receipt) { CountUpdate(receipt); });
  }

  void Count(const v1::Receipt& receipt, Origin origin) {
    if (receipt.outcome() == v1::OUTCOME_APPLIED) ++report_.applied;
    if (receipt.outcome() == v1::OUTCOME_DUPLICATE) ++report_.duplicates;
    if (receipt.outcome() == v1::OUTCOME_REJECTED) {
      catalog_.Count(Finding::kBadRecord, origin, receipt.error());
    }
    const v1::ReferenceCounts& counts = receipt.references();
    report_.references += {.added = counts.added(),
                           .waiting = counts.waiting(),
                           .self_citations = counts.self_citations(),
                           .repeated = counts.repeated(),
                           .removed = counts.removed(),
                           .late = counts.late()};
    CountUpdate(receipt);
  }

  void CountUpdate(const v1::Receipt& receipt) {
    if (receipt.update() != 0 && report_.updates++ == 0) {
      report_.first_update = receipt.update();
    }
  }

  Catalog& catalog_;
  const SendOptions& options_;
  BulkWriter writer_;
  Phases phases_;
  std::string last_id_;
  SendReport report_;
};

}  // namespace

absl::StatusOr<SendReport> SendCatalog(const Client& client, Catalog& catalog,
                                       const SendOptions& options) {
  return Sender(client, catalog, options).Run();
}

}  // namespace citecast
