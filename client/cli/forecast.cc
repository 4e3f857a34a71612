#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/filter.h"
#include "client/cli/messages.h"
#include "client/cli/table.h"
#include "client/cli/terminal.h"
#include "client/client.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

std::string ToText(const v1::ForecastResponse& forecast) {
  Table table("rrrrrll");
  table.Add("Expected", "Share", "Previous", "Share", "Citations", "Id",
            "Title");
  for (const v1::ForecastPaper& paper : forecast.papers()) {
    table.Add(absl::StrFormat("%.1f", paper.expected()),
              absl::StrFormat("%.3f%%", 100 * paper.expected_share()),
              paper.previous(),
              absl::StrFormat("%.3f%%", 100 * paper.previous_share()),
              paper.citations(), paper.id(), paper.title());
  }
  return absl::StrCat(
      forecast.papers().empty() ? "No papers to list.\n" : table.ToString(),
      absl::StrFormat("Citations over the next and the previous %s, if the "
                      "library goes on at %.1f a day.\n",
                      Counted(forecast.days(), "day"), forecast.rate()),
      forecast.untrained() ? kUntrainedNote : "");
}

}  // namespace

absl::Status RunForecast(const GlobalOptions& global,
                         const ForecastOptions& options) {
  v1::ForecastRequest request;
  request.set_days(options.days);
  request.set_top(options.top);
  request.set_rising(options.rising);
  request.mutable_ids()->Add(options.ids.begin(), options.ids.end());
  RETURN_IF_ERROR(SetFilter(options.filter, request));
  ASSIGN_OR_RETURN(const Client client, Connect(global));
  ASSIGN_OR_RETURN(const v1::ForecastResponse forecast,
                   client.Forecast(request));
  return global.json ? PrintJson(forecast) : Print(ToText(forecast));
}

}  // namespace citecast
