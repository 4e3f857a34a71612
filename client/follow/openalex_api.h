#ifndef CITECAST_CLIENT_FOLLOW_OPENALEX_API_H_
#define CITECAST_CLIENT_FOLLOW_OPENALEX_API_H_

#include <cstdint>
#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "client/follow/http.h"

namespace citecast {

inline constexpr const char* kFirstCursor = "*";

struct WorksPage {
  std::string json;
  uint64_t works = 0;       // On this page.
  uint64_t total = 0;       // On all pages.
  std::string next_cursor;  // Empty after the last page.
};

// Lists OpenAlex's works, within its rate limit and daily budget.
class OpenAlexApi {
 public:
  using Warning = std::function<void(absl::string_view)>;

  // `key` may be empty, and is in no error or warning. `warn` hears of retries.
  static absl::StatusOr<OpenAlexApi> Create(absl::string_view url,
                                            std::string key, Warning warn);

  // Unavailable once several tries have failed, or while the budget is spent.
  absl::StatusOr<WorksPage> ListWorks(const std::string& filter,
                                      const std::string& cursor,
                                      const std::stop_token& stop);

  // In the future only while the budget is spent.
  absl::Time budget_returns() const { return budget_returns_; }

 private:
  OpenAlexApi(HttpClient http, std::string key, Warning warn)
      : http_(std::move(http)), key_(std::move(key)), warn_(std::move(warn)) {}

  // Sends one request, and returns the body of a good answer.
  absl::StatusOr<std::string> Try(
      const std::map<std::string, std::string>& parameters,
      const std::stop_token& stop);
  void NoteLimits(const HttpResponse& response);
  absl::Status CheckBudget() const;
  absl::Status Refusal(const HttpResponse& response) const;

  HttpClient http_;
  std::string key_;
  Warning warn_;
  int64_t credits_per_call_ = 1;
  absl::Time next_request_ = absl::InfinitePast();
  absl::Time budget_returns_ = absl::InfinitePast();
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_FOLLOW_OPENALEX_API_H_
