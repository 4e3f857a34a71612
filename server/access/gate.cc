#include "server/access/gate.h"

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "core/base/status_macros.h"
#include "server/support/log.h"
#include "server/support/refusal.h"

namespace citecast {

absl::Status Gate::Pass(const Method& method,
                        std::optional<absl::string_view> authorization,
                        absl::FunctionRef<absl::Status()> handle) {
  const absl::Time start = absl::Now();
  absl::Status status = tokens_.Authorize(authorization, method.role);
  if (status.ok()) status = Enter(method);
  if (status.ok()) {
    status = handle();
    const absl::MutexLock lock(&mutex_);
    --(method.is_stream ? streams_ : calls_);
  }
  metrics_.CountCall(method.name, status.code(), absl::Now() - start);
  Log(Level::kDebug, "a call ended",
      {{"method", method.name}, {"status", status.ToString()}});
  return status;
}

absl::Status Gate::Enter(const Method& method) {
  const absl::MutexLock lock(&mutex_);
  RETURN_IF_ERROR(state_);
  size_t& inside = method.is_stream ? streams_ : calls_;
  const size_t limit = method.is_stream ? limits_.streams : limits_.calls;
  if (inside >= limit) {
    return BusyError(absl::StrCat("the server is at its limit of ", limit,
                                  method.is_stream
                                      ? " open streams (--max-streams)"
                                      : " calls in progress (--max-calls)"));
  }
  ++inside;
  return absl::OkStatus();
}

absl::Status Gate::WhileOpen(absl::FunctionRef<void()> action) {
  {
    const absl::MutexLock lock(&mutex_);
    RETURN_IF_ERROR(state_);
    ++actions_;
  }
  action();
  const absl::MutexLock lock(&mutex_);
  --actions_;
  return absl::OkStatus();
}

void Gate::Open() {
  const absl::MutexLock lock(&mutex_);
  state_ = absl::OkStatus();
}

void Gate::Close(absl::Duration grace) {
  const auto empty = [this] { return calls_ + streams_ + actions_ == 0; };
  const absl::MutexLock lock(&mutex_);
  state_ = absl::UnavailableError("the server is stopping");
  mutex_.AwaitWithTimeout(absl::Condition(&empty), grace);
}

absl::Status Gate::state() const {
  const absl::MutexLock lock(&mutex_);
  return state_;
}

size_t Gate::open_streams() const {
  const absl::MutexLock lock(&mutex_);
  return streams_;
}

}  // namespace citecast
