// Notes, as the process dies, which event it was applying.

#ifndef CITECAST_SERVER_STORAGE_CRASH_GUARD_H_
#define CITECAST_SERVER_STORAGE_CRASH_GUARD_H_

#include <cstdint>
#include <filesystem>

namespace citecast {

// Keeps the count in `file` while it lives. A process has one at a time.
// Signals that another process sends are not counted.
class CrashGuard {
 public:
  explicit CrashGuard(const std::filesystem::path& file);
  ~CrashGuard();
  CrashGuard(const CrashGuard&) = delete;
  CrashGuard& operator=(const CrashGuard&) = delete;

  // The event that has crashed the server twice, or 0.
  uint64_t twice_fatal() const { return twice_fatal_; }

  // Names the event that is being applied, or 0 for none.
  static void Applying(uint64_t sequence);

 private:
  uint64_t twice_fatal_ = 0;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_STORAGE_CRASH_GUARD_H_
