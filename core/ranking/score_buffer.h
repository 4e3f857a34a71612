#ifndef CITECAST_CORE_RANKING_SCORE_BUFFER_H_
#define CITECAST_CORE_RANKING_SCORE_BUFFER_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "core/kernels/columns.h"

namespace citecast {

struct KeepAsSpare {
  void operator()(std::vector<Column>* buffer) const;
};
// A few are kept for reuse: fresh memory costs more than the scores written to
// it.
using ScoreBuffer = std::unique_ptr<std::vector<Column>, KeepAsSpare>;

// At least `blocks` columns, of any values. Thread-safe.
ScoreBuffer TakeScoreBuffer(size_t blocks);

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_SCORE_BUFFER_H_
