#ifndef CITECAST_CORE_BASE_THREADS_H_
#define CITECAST_CORE_BASE_THREADS_H_

#include <memory>

namespace citecast {

// Sets how many threads compute, for as long as it lives. No result depends on
// the number. Make one near the start of main().
class ComputeThreads {
 public:
  // 0 means every core that the process may use.
  explicit ComputeThreads(int threads);
  ~ComputeThreads();

 private:
  struct Limit;
  std::unique_ptr<Limit> limit_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_BASE_THREADS_H_
