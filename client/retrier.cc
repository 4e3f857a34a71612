#include "client/retrier.h"

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>

#include "absl/random/random.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"

namespace citecast {
namespace {

constexpr absl::Duration kFirstBackoff = absl::Milliseconds(50);
constexpr absl::Duration kLongestBackoff = absl::Seconds(1);

// Present if the server was too busy to start on the call.
std::optional<absl::Duration> RetryAfter(const grpc::Status& failure,
                                         const grpc::ClientContext& context) {
  if (failure.error_code() != grpc::StatusCode::RESOURCE_EXHAUSTED) {
    return std::nullopt;
  }
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto found = trailers.find("retry-after-ms");
  uint32_t milliseconds = 0;
  if (found == trailers.end() ||
      !absl::SimpleAtoi({found->second.data(), found->second.size()},
                        &milliseconds)) {
    return std::nullopt;
  }
  return absl::Milliseconds(milliseconds);
}

void SleepUntil(absl::Time time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_until(lock, stop, absl::ToChronoTime(time),
                                           [] { return false; });
}

}  // namespace

Repeat RepeatOf(const google::protobuf::RepeatedPtrField<v1::Event>& events) {
  const auto applies_again = [](const v1::Event& event) {
    return event.force() ||
           (event.has_update() && event.update().key().empty());
  };
  return std::any_of(events.begin(), events.end(), applies_again)
             ? Repeat::kUnsafe
             : Repeat::kSafe;
}

Retrier::Retrier(const Connection& connection)
    : connection_(connection),
      deadline_(absl::Now() + connection.options.timeout),
      give_up_(deadline_),
      backoff_(kFirstBackoff) {}

absl::Status Retrier::AwaitRetry(const grpc::Status& failure,
                                 const grpc::ClientContext& context,
                                 Repeat repeat, const std::stop_token& stop) {
  absl::Status error = connection_.ToStatus(failure);
  const std::optional<absl::Duration> retry_after =
      RetryAfter(failure, context);
  if (!retry_after && !absl::IsUnavailable(error)) return error;
  if (!retry_after && repeat == Repeat::kUnsafe) {
    return absl::UnavailableError(absl::StrCat(
        error.message(),
        "; not tried again, since it may already have had some effect"));
  }

  const absl::Time now = absl::Now();
  give_up_ = std::min(give_up_, now + connection_.options.retry_for);
  const absl::Time next = now + retry_after.value_or(absl::ZeroDuration()) +
                          backoff_ * absl::Uniform(absl::BitGen(), 0.5, 1.0);
  if (next >= give_up_) return error;
  backoff_ = std::min(2 * backoff_, kLongestBackoff);
  // A channel reconnects promptly only while some thread waits on it.
  connection_.channel->WaitForConnected(
      absl::ToChronoTime(std::min(next, now + kLongestBackoff)));
  SleepUntil(next, stop);
  return absl::OkStatus();
}

}  // namespace citecast
