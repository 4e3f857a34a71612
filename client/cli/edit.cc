// The commands that make one change: cite, remove and skip.

#include <string>

#include "absl/strings/str_cat.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/messages.h"
#include "client/cli/terminal.h"
#include "client/client.h"
#include "client/formats/time_text.h"
#include "core/base/status_macros.h"
#include "proto/convert/time.h"

namespace citecast {
namespace {

std::string Describe(const v1::Event& event, const v1::Receipt& receipt) {
  if (receipt.outcome() == v1::OUTCOME_DUPLICATE) {
    return "Duplicate: this was sent before, so nothing changed. --force "
           "applies it again.\n";
  }
  if (event.has_removal()) {
    const v1::Removal& removal = event.removal();
    const std::string citation =
        removal.cited().empty()
            ? ""
            : absl::StrCat("the citation of ", removal.cited(), " by ");
    return Printable(absl::StrCat("Removed ", citation, removal.id(), ".")) +
           "\n";
  }
  std::string text =
      absl::StrCat("References of ", Printable(event.paper().id()), ": ",
                   ReferencesText(receipt.references()), ".\n",
                   ReferenceNotes(receipt.references()));
  if (receipt.update() != 0) {
    absl::StrAppend(&text, "This fired update ", receipt.update(), ".\n");
  }
  return text;
}

absl::Status SubmitOne(const GlobalOptions& global, const v1::Event& event) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  v1::SubmitRequest request;
  *request.add_events() = event;
  ASSIGN_OR_RETURN(const v1::SubmitResponse response, client.Submit(request));
  if (response.receipts_size() != 1) {
    return absl::InternalError("the server gave no receipt");
  }
  const v1::Receipt& receipt = response.receipts(0);
  if (receipt.outcome() == v1::OUTCOME_REJECTED) {
    if (global.json) PrintJson(response).IgnoreError();
    return absl::InvalidArgumentError("rejected: " + receipt.error());
  }
  return global.json ? PrintJson(response) : Print(Describe(event, receipt));
}

}  // namespace

absl::Status RunCite(const GlobalOptions& global, const CiteOptions& options) {
  // As one paper, so that the citations form one observation.
  v1::Event event;
  v1::Paper& paper = *event.mutable_paper();
  paper.set_id(options.citer);
  paper.mutable_references()->Add(options.cited.begin(), options.cited.end());
  if (options.time) {
    ASSIGN_OR_RETURN(const absl::Time time, ParseTime("--time", *options.time));
    *paper.mutable_time() = ToProto(time);
  }
  event.set_create_cited(options.create_cited);
  event.set_force(options.force);
  return SubmitOne(global, event);
}

absl::Status RunRemove(const GlobalOptions& global,
                       const RemoveOptions& options) {
  v1::Event event;
  event.mutable_removal()->set_id(options.id);
  event.mutable_removal()->set_cited(options.cited);
  event.set_force(options.force);
  return SubmitOne(global, event);
}

absl::Status RunSkip(const GlobalOptions& global, const SkipOptions& options) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::SkipResponse response,
                   client.Skip(options.sequence));
  if (global.json) return PrintJson(response);
  return Print(absl::StrCat("Skipped event ", options.sequence,
                            ". The server takes writes again.\n"));
}

}  // namespace citecast
