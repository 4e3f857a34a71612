#ifndef CITECAST_CORE_HISTORY_MEMORY_HISTORY_H_
#define CITECAST_CORE_HISTORY_MEMORY_HISTORY_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "core/history/history_store.h"

namespace citecast {

// For an engine that runs once over one library.
class MemoryHistory final : public HistoryStore {
 public:
  void Put(uint64_t first, std::vector<std::string> entries) override {
    const absl::MutexLock lock(&mutex_);
    entries_.resize(first - 1);
    for (std::string& entry : entries) entries_.push_back(std::move(entry));
  }

  absl::StatusOr<std::string> Get(uint64_t position) const override {
    const absl::MutexLock lock(&mutex_);
    if (position > entries_.size()) return absl::DataLossError("no such entry");
    return entries_[position - 1];
  }

 private:
  mutable absl::Mutex mutex_;
  std::vector<std::string> entries_;
};

}  // namespace citecast

#endif  // CITECAST_CORE_HISTORY_MEMORY_HISTORY_H_
