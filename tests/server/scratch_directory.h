#ifndef CITECAST_TESTS_SERVER_SCRATCH_DIRECTORY_H_
#define CITECAST_TESTS_SERVER_SCRATCH_DIRECTORY_H_

#include <cstdlib>
#include <filesystem>
#include <string>

#include "gtest/gtest.h"

namespace citecast::testing {

// An empty directory, deleted with all that is in it.
class ScratchDirectory {
 public:
  ScratchDirectory() {
    std::string name = ::testing::TempDir() + "citecast-XXXXXX";
    path_ = mkdtemp(name.data());
  }
  ~ScratchDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace citecast::testing

#endif  // CITECAST_TESTS_SERVER_SCRATCH_DIRECTORY_H_
