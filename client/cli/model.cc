// The commands about learning: model and update.

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/messages.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/client.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

std::string ToText(const v1::GetModelResponse& model) {
  const v1::ModelSettings& settings = model.settings();
  std::string text = Printable(absl::StrFormat(
      "Version %d: --model %s --mode %s --q %d --window %d "
      "--lambda %g --rounds %d --move %s --topics %d --refresh %s",
      model.model_version(), settings.model(), settings.mode(), settings.q(),
      settings.window(), settings.lambda(), settings.rounds(), settings.move(),
      settings.topics(), settings.refresh()));
  absl::StrAppend(&text, "\n", model.untrained() ? kUntrainedNote : "");
  for (const v1::Head& head : model.heads()) {
    Table table("lrr");
    table.Add("Head " + head.name(), "Coefficient", "Standard error");
    for (const v1::Coefficient& coefficient : head.coefficients()) {
      table.Add(coefficient.name(), coefficient.value(),
                coefficient.has_standard_error()
                    ? absl::StrCat(coefficient.standard_error())
                    : "-");
    }
    absl::StrAppend(&text, "\n", table.ToString());
  }
  return text;
}

template <typename Updates>
std::string UpdatesText(const Updates& updates) {
  Table table("rlrrrrrrl");
  table.Add("Update", "Library time", "Citers", "Citations", "log p before",
            "log p after", "Moved", "Seconds", "Result");
  for (const v1::UpdateSummary& update : updates) {
    std::string result =
        update.converged() ? "converged" : "hit the iteration limit";
    if (!update.error().empty()) result = "failed: " + update.error();
    table.Add(update.number(), TimeText(update.library_time()),
              update.observations(), update.citations(),
              absl::StrFormat("%.3f", update.log_likelihood_before()),
              absl::StrFormat("%.3f", update.log_likelihood_after()),
              update.papers_moved(), absl::StrFormat("%.3f", update.seconds()),
              result);
  }
  return table.ToString();
}

}  // namespace

absl::Status RunModel(const GlobalOptions& global,
                      const ModelOptions& options) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  if (!options.updates) {
    ASSIGN_OR_RETURN(const v1::GetModelResponse model, client.GetModel());
    return global.json ? PrintJson(model) : Print(ToText(model));
  }
  v1::ListUpdatesRequest request;
  request.set_limit(*options.updates);
  ASSIGN_OR_RETURN(const v1::ListUpdatesResponse list,
                   client.ListUpdates(request));
  if (global.json) return PrintJson(list);
  return Print(list.updates().empty() ? "No update has run yet.\n"
                                      : UpdatesText(list.updates()));
}

absl::Status RunUpdate(const GlobalOptions& global,
                       const NoOptions& /*options*/) {
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::UpdateResponse response, client.Update());
  const v1::UpdateSummary& update = response.update();
  if (!update.error().empty()) {
    if (global.json) PrintJson(response).IgnoreError();
    return absl::AbortedError(UpdateFailure(update));
  }
  if (global.json) return PrintJson(response);
  return Print(response.has_update()
                   ? UpdatesText(absl::MakeSpan(&update, 1))
                   : "Nothing to learn from: no citations are pending.\n");
}

}  // namespace citecast
