// The commands about learning: model and update.

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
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

// Drops every head but the one that knows just `knows`.
absl::Status KeepHead(const std::string& knows, v1::GetModelResponse& model) {
  std::string choices;
  for (const v1::Head& head : model.heads()) {
    if (head.knows() == knows) {
      v1::Head kept = head;
      model.clear_heads();
      *model.add_heads() = std::move(kept);
      return absl::OkStatus();
    }
    absl::StrAppend(&choices, choices.empty() ? "" : ", ", head.knows());
  }
  return absl::NotFoundError(
      absl::StrCat("--head: no head that knows \"", knows,
                   "\" has learned anything; there are ", choices));
}

// The first in full, and a line for each of the others.
std::string HeadsText(const v1::GetModelResponse& model) {
  if (model.heads().empty()) return "";
  const v1::Head& first = model.heads(0);
  Table table("lrr");
  table.Add("Feature", "Coefficient", "Standard error");
  for (const v1::Coefficient& coefficient : first.coefficients()) {
    table.Add(coefficient.name(), coefficient.value(),
              coefficient.has_standard_error()
                  ? absl::StrCat(coefficient.standard_error())
                  : "-");
  }
  std::string text = absl::StrCat(
      "\nHead ", Printable(first.name()), ", knowing ",
      Printable(first.knows()), ", from ",
      Counted(first.citations(), "citation"), ":\n", table.ToString());
  if (model.heads_size() == 1) return text;
  Table others("llr");
  others.Add("Other heads", "Knows (--head)", "Citations");
  for (int i = 1; i < model.heads_size(); ++i) {
    const v1::Head& head = model.heads(i);
    others.Add(head.name(), head.knows(), head.citations());
  }
  return absl::StrCat(text, "\n", others.ToString());
}

std::string ToText(const v1::GetModelResponse& model) {
  const v1::ModelSettings& settings = model.settings();
  std::string text = Printable(absl::StrFormat(
      "Version %d: --model %s --mode %s --q %d --window %d "
      "--lambda %g --rounds %d --move %s --topics %d --refresh %s --sample %d "
      "--postings %d",
      model.model_version(), settings.model(), settings.mode(), settings.q(),
      settings.window(), settings.lambda(), settings.rounds(), settings.move(),
      settings.topics(), settings.refresh(), settings.sample(),
      settings.postings()));
  if (!settings.without().empty()) {
    text += " --without " + Printable(absl::StrJoin(settings.without(), ","));
  }
  return absl::StrCat(text, "\n", model.untrained() ? kUntrainedNote : "",
                      HeadsText(model));
}

// A figure of the model's, with the baseline's in brackets.
std::string Beside(const v1::Scorecard& scorecard,
                   double (v1::Accuracy::*figure)() const) {
  if (scorecard.model().citations() == 0) return "-";
  return absl::StrFormat("%.3f (%.3f)", (scorecard.model().*figure)(),
                         (scorecard.recent_popularity().*figure)());
}

template <typename Updates>
std::string UpdatesText(const Updates& updates) {
  Table table("rlrrrrrrrl");
  table.Add("Update", "Library time", "Citers", "Citations", "log p (baseline)",
            "Recall@100 (baseline)", "log p after", "Moved", "Seconds",
            "Result");
  for (const v1::UpdateSummary& update : updates) {
    std::string result =
        update.converged() ? "converged" : "hit the iteration limit";
    if (!update.error().empty()) result = "failed: " + update.error();
    table.Add(update.number(), TimeText(update.library_time()),
              update.observations(), update.citations(),
              Beside(update.scorecard(), &v1::Accuracy::log_likelihood),
              Beside(update.scorecard(), &v1::Accuracy::recall_at_100),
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
    ASSIGN_OR_RETURN(v1::GetModelResponse model, client.GetModel());
    if (!options.head.empty()) RETURN_IF_ERROR(KeepHead(options.head, model));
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
