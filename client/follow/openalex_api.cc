#include "client/follow/openalex_api.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "client/follow/sleep.h"
#include "core/base/status_macros.h"
#include "simdjson.h"

namespace citecast {
namespace {

constexpr const char* kFields =
    "id,doi,ids,locations,title,publication_date,publication_year,authorships,"
    "abstract_inverted_index,referenced_works";
constexpr const char* kMostPerPage = "100";
// OpenAlex allows 100 requests a second.
constexpr absl::Duration kRequestGap = absl::Milliseconds(20);
constexpr int kTries = 5;
constexpr absl::Duration kFirstBackoff = absl::Seconds(1);
// To be turned away for longer than this is to have spent the budget.
constexpr absl::Duration kLongestRetryAfter = absl::Minutes(5);
constexpr absl::Duration kBudgetPeriod = absl::Hours(24);
// The answer to a bad filter lists every good one.
constexpr size_t kMaxReasonBytes = 300;

constexpr long kOk = 200;
constexpr long kForbidden = 403;  // Documented as "slow down".
constexpr long kTooManyRequests = 429;

// Such a key reads the same inside a URL, so it can be found in any echo.
bool IsKeyCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '-' || c == '_' || c == '.' || c == '~';
}

absl::StatusOr<WorksPage> ToPage(std::string json) {
  WorksPage page;
  simdjson::dom::parser parser;
  const auto root = parser.parse(json);
  simdjson::dom::array results;
  simdjson::dom::element cursor;
  if (root["results"].get(results) != simdjson::SUCCESS ||
      root["meta"]["count"].get(page.total) != simdjson::SUCCESS ||
      root["meta"]["next_cursor"].get(cursor) != simdjson::SUCCESS) {
    return absl::UnavailableError("OpenAlex's answer is not a page of works");
  }
  page.works = results.size();
  if (std::string_view text;
      page.works > 0 && cursor.get(text) == simdjson::SUCCESS) {
    page.next_cursor = text;
  }
  page.json = std::move(json);
  return page;
}

}  // namespace

absl::StatusOr<OpenAlexApi> OpenAlexApi::Create(absl::string_view url,
                                                std::string key, Warning warn) {
  absl::StatusOr<HttpClient> http =
      HttpClient::Create(absl::StrCat(absl::StripSuffix(url, "/"), "/works"));
  if (!http.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--api-url: ", http.status().message()));
  }
  if (!std::ranges::all_of(key, IsKeyCharacter)) {
    return absl::InvalidArgumentError(
        "the OpenAlex key must be one word, without quotes or a name before "
        "it");
  }
  if (!key.empty() && !http->is_private()) {
    return absl::FailedPreconditionError(
        "refusing to send the OpenAlex key in clear: --api-url must be https "
        "or a loopback address");
  }
  return OpenAlexApi(*std::move(http), std::move(key), std::move(warn));
}

absl::StatusOr<WorksPage> OpenAlexApi::ListWorks(const std::string& filter,
                                                 const std::string& cursor,
                                                 const std::stop_token& stop) {
  std::map<std::string, std::string> parameters = {{"filter", filter},
                                                   {"cursor", cursor},
                                                   {"per_page", kMostPerPage},
                                                   {"select", kFields}};
  if (!key_.empty()) parameters["api_key"] = key_;
  RETURN_IF_ERROR(CheckBudget());
  absl::Duration backoff = kFirstBackoff;
  for (int tries = 1;; ++tries, backoff *= 2) {
    absl::StatusOr<std::string> body = Try(parameters, stop);
    absl::StatusOr<WorksPage> page =
        body.ok() ? ToPage(*std::move(body)) : body.status();
    if (page.ok() && page->next_cursor == cursor) {
      return absl::InternalError("OpenAlex's cursor does not advance");
    }
    if (!absl::IsUnavailable(page.status())) return page;
    RETURN_IF_ERROR(CheckBudget());
    if (tries == kTries) return page;
    next_request_ = std::max(next_request_, absl::Now() + backoff);
    warn_(absl::StrCat(page.status().message(), "; trying again"));
  }
}

absl::StatusOr<std::string> OpenAlexApi::Try(
    const std::map<std::string, std::string>& parameters,
    const std::stop_token& stop) {
  if (next_request_ > absl::Now() || stop.stop_requested()) {
    RETURN_IF_ERROR(SleepUntil(next_request_, stop));
  }
  next_request_ = absl::Now() + kRequestGap;
  absl::StatusOr<HttpResponse> response = http_.Get(parameters, stop);
  if (!response.ok()) {
    return absl::Status(
        response.status().code(),
        absl::StrCat("cannot read OpenAlex: ", response.status().message()));
  }
  NoteLimits(*response);
  if (response->status != kOk) return Refusal(*response);
  return std::move(response->body);
}

// Stops short of the budget, past which OpenAlex draws on any prepaid balance.
void OpenAlexApi::NoteLimits(const HttpResponse& response) {
  const absl::Time now = absl::Now();
  if (response.status == kOk) {
    credits_per_call_ = std::max<int64_t>(
        1, response.Number("x-ratelimit-credits-used").value_or(1));
  }
  const std::optional<int64_t> left = response.Number("x-ratelimit-remaining");
  const std::optional<int64_t> reset = response.Number("x-ratelimit-reset");
  if (left && reset && *left < credits_per_call_) {
    // The count of seconds may have been rounded down.
    budget_returns_ =
        now + std::min(absl::Seconds(*reset), kBudgetPeriod) + absl::Seconds(1);
  } else if (response.status == kTooManyRequests &&
             response.retry_after > kLongestRetryAfter) {
    budget_returns_ = now + std::min(response.retry_after, kBudgetPeriod);
  } else {
    next_request_ = std::max(next_request_, now + std::min(response.retry_after,
                                                           kLongestRetryAfter));
  }
}

absl::Status OpenAlexApi::CheckBudget() const {
  if (absl::Now() >= budget_returns_) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat(
      "OpenAlex's daily budget is spent until ",
      absl::FormatTime("%F %R UTC", budget_returns_, absl::UTCTimeZone()),
      key_.empty() ? " (a free key in OPENALEX_API_KEY gives a larger one)"
                   : ""));
}

absl::Status OpenAlexApi::Refusal(const HttpResponse& response) const {
  std::string reason = absl::StrCat("OpenAlex answered ", response.status);
  simdjson::dom::parser parser;
  const auto root = parser.parse(response.body);
  for (const char* field : {"error", "message"}) {
    if (std::string_view text; root[field].get(text) == simdjson::SUCCESS) {
      reason.append(": ").append(text);
    }
  }
  if (!key_.empty()) absl::StrReplaceAll({{key_, "[key]"}}, &reason);
  if (reason.size() > kMaxReasonBytes) {
    reason.resize(reason.rfind(' ', kMaxReasonBytes));
    reason += " ...";
  }
  const long family = response.status / 100;
  if (family == 3) reason += ", a redirect, which is not followed";
  const bool passing = family == 5 || response.status == kForbidden ||
                       response.status == kTooManyRequests;
  return passing ? absl::UnavailableError(reason)
                 : absl::InvalidArgumentError(reason);
}

}  // namespace citecast
