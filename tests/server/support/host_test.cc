#include "server/support/host.h"

#include <fstream>
#include <string>

#include "gtest/gtest.h"
#include "tests/server/scratch_directory.h"

namespace citecast::testing {
namespace {

class HostTest : public ::testing::Test {
 protected:
  void Write(const std::string& name, const std::string& text) const {
    const std::filesystem::path path = root_.path() / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
  }

  ScratchDirectory root_;
};

TEST_F(HostTest, TakesTheTightestLimitOfVersion2) {
  Write("proc/self/cgroup", "0::/pod/app\n");
  Write("sys/fs/cgroup/pod/memory.max", "1000000\n");
  Write("sys/fs/cgroup/pod/cpu.max", "max 100000\n");
  Write("sys/fs/cgroup/pod/app/memory.max", "max\n");
  Write("sys/fs/cgroup/pod/app/cpu.max", "250000 100000\n");
  EXPECT_EQ(ReadHostLimits(root_.path()).memory_bytes, 1'000'000);
  EXPECT_EQ(ReadHostLimits(root_.path()).cpus, 3);
}

TEST_F(HostTest, ReadsVersion1FromInsideAContainer) {
  Write("proc/self/cgroup", "4:memory:/docker/1\n2:cpu,cpuacct:/docker/1\n");
  Write("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000000\n");
  Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(ReadHostLimits(root_.path()).memory_bytes, 2'000'000);
  EXPECT_EQ(ReadHostLimits(root_.path()).cpus, 0);
}

}  // namespace
}  // namespace citecast::testing
