// What the machine, or the container, allows this process.

#ifndef CITECAST_SERVER_SUPPORT_HOST_H_
#define CITECAST_SERVER_SUPPORT_HOST_H_

#include <cstddef>
#include <filesystem>

namespace citecast {

struct HostLimits {
  size_t memory_bytes = 0;
  int cpus = 0;  // Rounded up; 0 if there is no quota.
};
// Reads control groups of either version, with `root` standing for "/".
HostLimits ReadHostLimits(const std::filesystem::path& root = "/");

// To the most allowed, so that connections leave room for the data's files.
void RaiseOpenFileLimit();

// The process's own memory, without files that it has mapped.
size_t ResidentBytes();

}  // namespace citecast

#endif  // CITECAST_SERVER_SUPPORT_HOST_H_
