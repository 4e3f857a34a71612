#ifndef CITECAST_CLIENT_FOLLOW_SLEEP_H_
#define CITECAST_CLIENT_FOLLOW_SLEEP_H_

#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace citecast {

// Cancelled once `stop` is requested. It goes by the wall clock, so time during
// which the machine is suspended counts.
inline absl::Status SleepUntil(absl::Time time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_until(lock, stop, absl::ToChronoTime(time),
                                           [] { return false; });
  return stop.stop_requested() ? absl::CancelledError("stopped")
                               : absl::OkStatus();
}

}  // namespace citecast

#endif  // CITECAST_CLIENT_FOLLOW_SLEEP_H_
