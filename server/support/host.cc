#include "server/support/host.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace citecast {
namespace {

namespace fs = std::filesystem;

// The numbers that a file starts with; 0 for "max", or with no such file.
std::pair<int64_t, int64_t> ReadNumbers(const fs::path& path) {
  std::pair<int64_t, int64_t> numbers;
  std::ifstream(path) >> numbers.first >> numbers.second;
  return numbers;
}

void Tighten(const fs::path& group, HostLimits& limits) {
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    const int64_t bytes = ReadNumbers(group / name).first;
    if (bytes > 0)
      limits.memory_bytes = std::min<size_t>(limits.memory_bytes, bytes);
  }
  const std::pair old_style(ReadNumbers(group / "cpu.cfs_quota_us").first,
                            ReadNumbers(group / "cpu.cfs_period_us").first);
  for (const auto& [quota, period] :
       {ReadNumbers(group / "cpu.max"), old_style}) {
    if (quota <= 0 || period <= 0) continue;
    const auto cpus = static_cast<int>((quota + period - 1) / period);
    if (limits.cpus == 0 || cpus < limits.cpus) limits.cpus = cpus;
  }
}

}  // namespace

HostLimits ReadHostLimits(const fs::path& root) {
  HostLimits limits{.memory_bytes = static_cast<size_t>(
                        sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))};
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // ID:CONTROLLERS:PATH, where version 2 names no controllers.
    const std::vector<std::string> parts =
        absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() < 3) continue;
    // Every ancestor's limit binds too. A container sees its own at the top.
    fs::path group = root / "sys/fs/cgroup" / parts[1];
    Tighten(group, limits);
    for (const fs::path& step : fs::path(parts[2]).relative_path()) {
      Tighten(group /= step, limits);
    }
  }
  return limits;
}

void RaiseOpenFileLimit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

size_t ResidentBytes() {
  size_t total = 0;
  size_t resident = 0;
  size_t shared = 0;
  std::ifstream("/proc/self/statm") >> total >> resident >> shared;
  return (resident - shared) * sysconf(_SC_PAGESIZE);
}

}  // namespace citecast
