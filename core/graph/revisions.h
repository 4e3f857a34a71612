#ifndef CITECAST_CORE_GRAPH_REVISIONS_H_
#define CITECAST_CORE_GRAPH_REVISIONS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

namespace citecast {

// Counts the changes to one fact in each run of papers, so that a summary of a
// run need be made again only once it has changed. Not saved.
class Revisions {
 public:
  static constexpr size_t kPapersPerRun = 8192;

  void Count(size_t paper) {
    const size_t run = paper / kPapersPerRun;
    if (run >= counts_.size()) counts_.resize(run + 1);
    ++counts_[run];
  }
  uint64_t Of(size_t run) const {
    return run < counts_.size() ? counts_[run] : 0;
  }

 private:
  std::vector<uint64_t> counts_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_GRAPH_REVISIONS_H_
