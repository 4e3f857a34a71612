#include "core/base/threads.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>

namespace citecast {

struct ComputeThreads::Limit : tbb::global_control {
  explicit Limit(int threads)
      : tbb::global_control(max_allowed_parallelism, threads) {}
};

ComputeThreads::ComputeThreads(int threads)
    : limit_(std::make_unique<Limit>(
          threads > 0 ? threads : tbb::info::default_concurrency())) {}

ComputeThreads::~ComputeThreads() = default;

}  // namespace citecast
