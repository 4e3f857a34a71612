#include "core/ranking/score_buffer.h"

#include <utility>

#include "absl/synchronization/mutex.h"

namespace citecast {
namespace {

struct Spares {
  static constexpr size_t kKept = 4;

  static Spares& Get() {
    static auto* const kSpares = new Spares;
    return *kSpares;
  }

  absl::Mutex mutex;
  std::vector<std::unique_ptr<std::vector<Column>>> buffers;
};

}  // namespace

void KeepAsSpare::operator()(std::vector<Column>* buffer) const {
  std::unique_ptr<std::vector<Column>> owned(buffer);
  const absl::MutexLock lock(&Spares::Get().mutex);
  if (Spares::Get().buffers.size() < Spares::kKept)
    Spares::Get().buffers.push_back(std::move(owned));
}

ScoreBuffer TakeScoreBuffer(size_t blocks) {
  auto buffer = std::make_unique<std::vector<Column>>();
  {
    const absl::MutexLock lock(&Spares::Get().mutex);
    if (auto& kept = Spares::Get().buffers; !kept.empty()) {
      buffer = std::move(kept.back());
      kept.pop_back();
    }
  }
  if (buffer->size() < blocks)
    *buffer = std::vector<Column>(blocks + blocks / 8);
  return ScoreBuffer(buffer.release());
}

}  // namespace citecast
