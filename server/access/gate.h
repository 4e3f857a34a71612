#ifndef CITECAST_SERVER_ACCESS_GATE_H_
#define CITECAST_SERVER_ACCESS_GATE_H_

#include <cstddef>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "server/access/tokens.h"
#include "server/support/metrics.h"

namespace citecast {

struct Method {
  const char* name;
  Role role;
  bool is_stream = false;  // May stay open for long.
};

// What every call passes through: it checks the token, the server's phase and
// the limits, and measures the call. Thread-safe.
class Gate {
 public:
  struct Limits {
    size_t calls = 512;
    size_t streams = 256;
  };
  Gate(Tokens tokens, Limits limits, Metrics& metrics)
      : tokens_(std::move(tokens)), limits_(limits), metrics_(metrics) {}

  absl::Status Pass(const Method& method,
                    std::optional<absl::string_view> authorization,
                    absl::FunctionRef<absl::Status()> handle);

  // Runs `action` only if it is open. Close() waits for it, as for a call.
  absl::Status WhileOpen(absl::FunctionRef<void()> action);

  // Whether such a caller may make any call at all.
  bool Recognizes(std::optional<absl::string_view> authorization) const {
    return tokens_.Authorize(authorization, Role::kRead).ok();
  }

  // It lets calls in from Open() until Close(), which waits up to `grace` for
  // those inside to end.
  void Open();
  void Close(absl::Duration grace);

  // Unavailable, with the reason, unless it is open.
  absl::Status state() const;
  size_t open_streams() const;
  Limits limits() const { return limits_; }

 private:
  absl::Status Enter(const Method& method);

  const Tokens tokens_;
  const Limits limits_;
  Metrics& metrics_;

  mutable absl::Mutex mutex_;
  absl::Status state_ =
      absl::UnavailableError("the server is replaying its log");
  size_t calls_ = 0;
  size_t streams_ = 0;
  size_t actions_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_ACCESS_GATE_H_
