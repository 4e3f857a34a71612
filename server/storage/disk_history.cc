#include "server/storage/disk_history.h"

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"

namespace citecast {

void DiskHistory::Put(uint64_t first, std::vector<std::string> entries) {
  const absl::MutexLock lock(&mutex_);
  if (waiting_.empty()) first_waiting_ = first;
  for (std::string& entry : entries) waiting_.push_back(std::move(entry));
}

absl::StatusOr<std::string> DiskHistory::Get(uint64_t position) const {
  {
    const absl::MutexLock lock(&mutex_);
    if (position >= first_waiting_ &&
        position - first_waiting_ < waiting_.size()) {
      return waiting_[position - first_waiting_];
    }
  }
  absl::StatusOr<std::vector<std::string>> entries = table_->Read(position, 0);
  if (entries.ok() && !entries->empty()) return std::move(entries->front());
  return absl::DataLossError(
      absl::StrCat("entry ", position,
                   " of the topic history is damaged or missing; a restart "
                   "without snapshots rebuilds it"));
}

absl::Status DiskHistory::Flush() {
  const absl::MutexLock lock(&mutex_);
  if (!waiting_.empty()) RETURN_IF_ERROR(table_->Put(first_waiting_, waiting_));
  waiting_.clear();
  return absl::OkStatus();
}

size_t DiskHistory::waiting() const {
  const absl::MutexLock lock(&mutex_);
  return waiting_.size();
}

}  // namespace citecast
