#ifndef CITECAST_CLIENT_CLI_PROGRESS_BAR_H_
#define CITECAST_CLIENT_CLI_PROGRESS_BAR_H_

#include <cstdint>
#include <string>

#include "absl/time/time.h"

namespace citecast {

// Shows on a terminal once the work has taken a moment, until it is destroyed.
class ProgressBar {
 public:
  // `noun` is what the work is counted in, such as "paper".
  ProgressBar(std::string label, std::string noun);
  ~ProgressBar();

  // `done` out of `total` fills the bar; a total of 0 shows the count alone.
  // Cheap enough to call for every item.
  void Update(uint64_t count, uint64_t done, uint64_t total);

 private:
  const std::string label_;
  const std::string noun_;
  absl::Time next_draw_;
  bool drawn_ = false;
};

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_PROGRESS_BAR_H_
