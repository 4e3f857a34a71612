#ifndef CITECAST_SERVER_RPC_ANYONE_CACHE_H_
#define CITECAST_SERVER_RPC_ANYONE_CACHE_H_

#include <cstdint>
#include <memory>
#include <utility>

#include "absl/synchronization/mutex.h"
#include "citecast/v1/ranking.pb.h"
#include "core/engine/engine.h"

namespace citecast {

// The latest whole answer to a query that says nothing but how many rows it
// wants. Thread-safe.
class AnyoneCache {
 public:
  // Null unless it has the answer to this query, from this version.
  std::shared_ptr<const v1::RankResponse> Find(const v1::Query& query,
                                               Version version) const {
    if (!IsPlain(query)) return nullptr;
    const absl::MutexLock lock(&mutex_);
    return top_ == query.top() && version_ == version ? answer_ : nullptr;
  }

  void Offer(const v1::Query& query, v1::RankResponse answer) {
    if (!IsPlain(query)) return;
    auto kept = std::make_shared<const v1::RankResponse>(std::move(answer));
    const absl::MutexLock lock(&mutex_);
    top_ = query.top();
    version_ = {kept->ranking().sequence(), kept->ranking().model_version()};
    answer_.swap(kept);
  }

 private:
  static bool IsPlain(const v1::Query& query) {
    v1::Query plain;
    plain.set_top(query.top());
    plain.set_min_sequence(query.min_sequence());
    return plain.ByteSizeLong() == query.ByteSizeLong();
  }

  mutable absl::Mutex mutex_;
  uint32_t top_ = 0;
  Version version_;
  std::shared_ptr<const v1::RankResponse> answer_;
};

}  // namespace citecast

#endif  // CITECAST_SERVER_RPC_ANYONE_CACHE_H_
