#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "client/cli/commands.h"
#include "client/cli/connect.h"
#include "client/cli/failed_updates.h"
#include "client/cli/progress_bar.h"
#include "client/cli/signals.h"
#include "client/cli/terminal.h"
#include "client/cli/whole_text.h"
#include "client/follow/harvest.h"
#include "client/follow/sleep.h"
#include "client/formats/json_writer.h"
#include "client/import/send.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

constexpr size_t kMaxKeyFileBytes = 4096;
constexpr absl::Duration kWaitAfterFailure = absl::Minutes(5);

absl::StatusOr<std::string> ReadKey(const std::string& file) {
  std::string key(absl::NullSafeStringView(std::getenv("OPENALEX_API_KEY")));
  if (!file.empty()) {
    ASSIGN_OR_RETURN(key, ReadWholeText(file, "", kMaxKeyFileBytes));
  }
  absl::StripAsciiWhitespace(&key);
  if (key.empty() && !file.empty()) {
    return absl::InvalidArgumentError(file + ": holds no key");
  }
  return key;
}

// Errors do not repeat the text, which may be a pasted address with a key.
absl::StatusOr<std::string> CheckFilter(absl::string_view text) {
  text = absl::StripSuffix(absl::StripAsciiWhitespace(text), ",");
  absl::ConsumePrefix(&text, "filter=");
  if (!absl::StrContains(text, ':') || absl::StartsWith(text, "http") ||
      absl::StrContains(text, "api_key=")) {
    return absl::InvalidArgumentError(
        "--filter takes the filter alone, as NAME:VALUE pairs joined by "
        "commas, such as primary_topic.subfield.id:3106");
  }
  return std::string(text);
}

// False for another library, and for one restored from before the mark.
absl::StatusOr<bool> HasMark(const Client& client, const LibraryMark& mark) {
  if (mark.ids.empty()) return true;
  ASSIGN_OR_RETURN(const v1::GetStatusResponse status, client.GetStatus());
  if (status.sequence() < mark.sequence) return false;
  v1::Query query;
  query.set_min_sequence(mark.sequence);
  query.mutable_candidates()->Add(mark.ids.begin(), mark.ids.end());
  const absl::StatusOr<v1::Ranking> ranking = client.Rank(query);
  if (absl::IsFailedPrecondition(ranking.status())) return false;
  RETURN_IF_ERROR(ranking.status());
  return !std::ranges::all_of(ranking->papers(), &v1::RankedPaper::unknown);
}

struct PassReport {
  bool backfill = false;
  uint64_t fetched = 0;
  uint64_t changed = 0;
  uint64_t rejected = 0;
  SendReport sent;
};

std::string ToJson(const PassReport& report) {
  JsonWriter json;
  json.Add("pass", std::string(report.backfill ? "backfill" : "poll"));
  json.Add("fetched", report.fetched);
  json.Add("changed", report.changed);
  json.Add("rejected", report.rejected);
  json.Add("history", report.sent.history);
  json.Add("citations", report.sent.references.added);
  json.Add("updates", report.sent.updates);
  return std::string(json.Finish());
}

std::string ToText(const PassReport& report) {
  return absl::StrCat(
      absl::FormatTime("%F %R UTC  ", absl::Now(), absl::UTCTimeZone()),
      report.backfill ? "Backfill: " : "Poll: ",
      Counted(report.fetched, "work"), " fetched, ", report.changed,
      " new or changed, ", report.rejected, " rejected; ",
      Counted(report.sent.references.added, "citation"), " added, ",
      Counted(report.sent.updates, "update"), ".\n");
}

class Follower {
 public:
  Follower(Client client, OpenAlexApi api, std::unique_ptr<Harvest> harvest,
           std::stop_token stop)
      : client_(std::move(client)),
        api_(std::move(api)),
        harvest_(std::move(harvest)),
        stop_(std::move(stop)) {}

  absl::Status Run(const FollowOptions& options, bool json) {
    while (true) {
      const absl::StatusOr<PassReport> report = RunPass();
      absl::Time next = absl::Now() + options.interval;
      if (report.ok()) {
        RETURN_IF_ERROR(Print(json ? ToJson(*report) : ToText(*report)));
        if (options.once) return Verdict(*report);
      } else if (!absl::IsUnavailable(report.status())) {
        return report.status();
      } else if (options.once) {
        return absl::UnavailableError(absl::StrCat(
            report.status().message(),
            "; what was fetched is kept, so run this again later"));
      } else {
        Warn(absl::StrCat(report.status().message(), "; waiting"));
        next = api_.budget_returns() > absl::Now()
                   ? api_.budget_returns()
                   : std::min(next, absl::Now() + kWaitAfterFailure);
      }
      RETURN_IF_ERROR(SleepUntil(next, stop_));
    }
  }

 private:
  static absl::Status Verdict(const PassReport& report) {
    if (report.rejected == 0) return absl::OkStatus();
    return absl::InvalidArgumentError(Counted(report.rejected, "work") +
                                      " could not go in; the rest did");
  }

  absl::StatusOr<PassReport> RunPass() {
    ASSIGN_OR_RETURN(const bool same_library,
                     HasMark(client_, harvest_->position().library));
    if (!same_library) {
      Warn(
          "the library lacks what was sent before, so the backfill starts "
          "again");
      RETURN_IF_ERROR(harvest_->Restart());
    }
    PassReport report;
    report.backfill = !harvest_->position().sent_through;
    RETURN_IF_ERROR(Fetch(report));
    RETURN_IF_ERROR(Send(report));
    RETURN_IF_ERROR(harvest_->Finish(report.sent.sequence));
    RETURN_IF_ERROR(WarnOfFailedUpdates(client_, report.sent));
    if (report.backfill && report.fetched == 0) {
      // Or else later polls would take the older works as sent.
      RETURN_IF_ERROR(harvest_->Restart());
      return absl::NotFoundError("OpenAlex has no works that match --filter");
    }
    return report;
  }

  absl::Status Fetch(PassReport& report) {
    ProgressBar bar("Fetching", "work");
    const auto on_page = [&bar](uint64_t fetched, uint64_t listed) {
      bar.Update(fetched, std::min(fetched, listed), listed);
    };
    const auto on_bad_work = [&report](absl::string_view reason) {
      ++report.rejected;
      Warn(absl::StrCat("a work was left out: ", reason));
    };
    RETURN_IF_ERROR(harvest_->Fetch(
        api_, absl::ToCivilDay(absl::Now(), absl::UTCTimeZone()),
        {.on_page = on_page, .on_bad_work = on_bad_work}, stop_));
    report.fetched = harvest_->works_fetched();
    return absl::OkStatus();
  }

  absl::Status Send(PassReport& report) {
    const auto on_remark = [&report](Finding finding,
                                     const Tally::Example& example) {
      if (finding != Finding::kBadRecord) return;
      ++report.rejected;
      Warn("a work was left out: " + example.detail);
    };
    ASSIGN_OR_RETURN(const std::unique_ptr<Catalog> catalog,
                     Catalog::Create(on_remark));
    ASSIGN_OR_RETURN(report.changed, harvest_->ReadChanges(*catalog, stop_));
    if (report.changed == 0) return absl::OkStatus();

    const std::stop_callback on_stop(stop_, [] {
      Warn("stopping once these works are sent; a second signal stops now");
    });
    ProgressBar bar("Sending", "work");
    SendOptions options;
    options.progress = [&bar](uint64_t done, uint64_t total) {
      bar.Update(done, done, total);
    };
    ASSIGN_OR_RETURN(report.sent, SendCatalog(client_, *catalog, options));
    return absl::OkStatus();
  }

  const Client client_;
  OpenAlexApi api_;
  const std::unique_ptr<Harvest> harvest_;
  const std::stop_token stop_;
};

}  // namespace

absl::Status RunFollow(const GlobalOptions& global,
                       const FollowOptions& options) {
  ASSIGN_OR_RETURN(const std::string filter, CheckFilter(options.filter));
  ASSIGN_OR_RETURN(std::string key, ReadKey(options.key_file));
  const std::stop_token stop = StopOnSignal();
  ASSIGN_OR_RETURN(OpenAlexApi api,
                   OpenAlexApi::Create(options.api_url, std::move(key), Warn));
  ASSIGN_OR_RETURN(Client client, Connect(global));
  std::string folder = options.state;
  if (folder.empty()) {
    ASSIGN_OR_RETURN(folder,
                     DefaultHarvestFolder(absl::StrCat(
                         global.server, " ", options.api_url, " ", filter)));
  }
  ASSIGN_OR_RETURN(std::unique_ptr<Harvest> harvest,
                   Harvest::Open(folder, filter, options.window_days));

  absl::Status status =
      Follower(std::move(client), std::move(api), std::move(harvest), stop)
          .Run(options, global.json);
  if (!absl::IsCancelled(status) || !stop.stop_requested()) return status;
  Warn("stopped; the position is saved in " + folder);
  return absl::OkStatus();
}

}  // namespace citecast
