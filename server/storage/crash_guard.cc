#include "server/storage/crash_guard.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <vector>

#include "server/storage/files.h"
#include "server/support/log.h"

namespace citecast {
namespace {

constexpr std::array kFatalSignals = {SIGSEGV, SIGBUS,  SIGFPE,
                                      SIGILL,  SIGABRT, SIGTRAP};

// The file's contents. It is written at the start, so that a crash only
// overwrites it, which a full disk allows.
struct Crashes {
  uint64_t sequence = 0;
  uint64_t count = 0;
};

// Global, as a signal handler needs them.
std::atomic<uint64_t> applying = 0;
int crash_file = -1;
Crashes earlier;
std::array<struct sigaction, NSIG> previous_actions;

bool Store(const Crashes& crashes) {
  return pwrite(crash_file, &crashes, sizeof(crashes), 0) == sizeof(crashes) &&
         fdatasync(crash_file) == 0;
}

// Lets the handler run on this thread even if its stack has overflowed.
class SignalStack {
 public:
  SignalStack() {
    const stack_t stack{.ss_sp = memory_.data(), .ss_size = memory_.size()};
    sigaltstack(&stack, &previous_);
  }
  ~SignalStack() { sigaltstack(&previous_, nullptr); }

 private:
  std::vector<char> memory_ = std::vector<char>(size_t{64} << 10);
  stack_t previous_{};
};

void OnFatalSignal(int signal, siginfo_t* info, void* /*context*/) {
  const uint64_t sequence = applying;
  const bool from_outside = info->si_code <= 0 && info->si_pid != getpid();
  if (sequence != 0 && !from_outside) {
    Store({sequence, earlier.sequence == sequence ? earlier.count + 1 : 1});
  }
  sigaction(signal, &previous_actions[signal], nullptr);
  // A fault recurs by itself on return.
  if (info->si_code <= 0 || signal == SIGTRAP) raise(signal);
}

}  // namespace

CrashGuard::CrashGuard(const std::filesystem::path& file) {
  earlier = {};
  crash_file = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (pread(crash_file, &earlier, sizeof(earlier), 0) != sizeof(earlier) &&
      !Store({})) {
    Log(Level::kWarning, "crashes will not be counted",
        {{"cause", FileError("write", file).message()}});
  }
  if (earlier.count >= 2) twice_fatal_ = earlier.sequence;

  struct sigaction action {};
  action.sa_sigaction = OnFatalSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : kFatalSignals)
    sigaction(signal, &action, &previous_actions[signal]);
}

CrashGuard::~CrashGuard() {
  for (const int signal : kFatalSignals)
    sigaction(signal, &previous_actions[signal], nullptr);
  close(crash_file);
}

void CrashGuard::Applying(uint64_t sequence) {
  thread_local SignalStack stack;
  applying.store(sequence, std::memory_order_relaxed);
}

}  // namespace citecast
