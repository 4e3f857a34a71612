// Arithmetic on whole blocks, compiled for each instruction set and chosen at
// run time. Every function is thread-safe, and on one instruction set always
// gives the same bits for the same input.

#ifndef CITECAST_CORE_KERNELS_KERNELS_H_
#define CITECAST_CORE_KERNELS_KERNELS_H_

#include <cstddef>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "core/kernels/columns.h"

namespace citecast::kernels {

// The columns table[picks[0]], table[picks[1]] and so on, called x_f below.
struct Selection {
  absl::Span<const Column* const> table;
  absl::Span<const uint32_t> picks;

  size_t size() const { return picks.size(); }
  const float* operator[](size_t f) const { return table[picks[f]]->data(); }
};

// scores = offsets + sum of weights[f] * x_f. Returns the largest score.
float Score(Selection x, absl::Span<const float> weights, const Column& offsets,
            Column& scores);

// The same for columns of whole numbers. Meanwhile it fetches those `ahead`, if
// there are as many.
void ScoreShares(absl::Span<const ShareColumn* const> x,
                 absl::Span<const float> weights, const Column& offsets,
                 Column& scores,
                 absl::Span<const ShareColumn* const> ahead = {});

// Replaces each value v by exp(v - shift), and returns their sum. `shift` is
// finite and v - shift is at most 80; where it is below -60 the result is 0.
float Exponentiate(float shift, Column& values);

// sums[f] = sum over rows of mass * (x_f - centres[f]).
void CentredSums(Selection x, absl::Span<const float> centres,
                 const Column& mass, absl::Span<float> sums);

// products[f * x.size() + g], for g <= f, = sum over rows of
// mass * (x_f - centres[f]) * (x_g - centres[g]). `scratch` holds at least
// x.size() columns.
void CentredProducts(Selection x, absl::Span<const float> centres,
                     const Column& mass, absl::Span<Column> scratch,
                     absl::Span<float> products);

// table[picks[f]] += factors[f] * values, for each f.
void AddScaled(const Column& values, absl::Span<const uint32_t> picks,
               absl::Span<const float> factors, absl::Span<Column> table);

struct Standing {
  size_t above = 0;
  size_t equal = 0;
};
// Counts the scores above `score`, and those equal to it.
Standing Compare(const Column& scores, float score);

// Sums `weights` over the rows whose score is above `score`, and half of them
// over those where it is equal.
float WeighAbove(const Column& scores, const Column& weights, float score);

enum class Curve {
  kLine,      // v
  kStep,      // 1 if v > 0, else 0
  kLog1p,     // log(1 + max(v, 0))
  kDecay,     // exp(v), for v held between -16 and 0
  kSoftplus,  // log(1 + exp(v)), for v held below 40
};
// out = the curve of v = (in - origin) * scale.
void Transform(Curve curve, const Column& in, float origin, float scale,
               Column& out);
void Multiply(const Column& left, const Column& right, Column& out);

// The next two leave a row as it is where `more` is 0.
// Adds the citations that papers expect to their counts: `recent` becomes
// recent * kept + more * weight, and `growth` is 1 + more / (1 + total). Under
// half a citation is more likely none, and leaves a `total` of 0 at 0.
void AddExpected(const Column& more, float kept, float weight, Column& total,
                 Column& recent, Column& growth);
// Adds citations on `day` to counts that fade by a factor of e in `decay` days,
// each held as the day on which it is 1.
void AddDecayed(const Column& more, float day, float decay, Column& counts);

// Replaces each row by the nearest one that is not negative and sums to 1.
void ProjectOntoSimplex(absl::Span<Column> block);

// One step of accelerated projected gradient descent, with a step size and a
// momentum for each row, on f(row) + stiffness / 2 * |row - anchor|^2.
struct SimplexDescent {
  absl::Span<const Column> anchor;
  float stiffness;
  // Bounds the second derivative of f in each row.
  const Column& curvature;
  // The gradient of f at `ahead`. Overwritten.
  absl::Span<Column> gradient;
  // The iterate, on the simplex, and the point extrapolated from it.
  absl::Span<Column> point;
  absl::Span<Column> ahead;
};
// Returns the largest entry of the projected gradient, not counting moves that
// are mere rounding.
float Descend(const SimplexDescent& step);

// Rows of topics are padded to a multiple of this.
inline constexpr size_t kTopicLanes = 16;

// The words of a text: their counts, and their rows in a table that has a
// positive chance for each topic.
struct WordRows {
  const float* table;
  absl::Span<const uint32_t> rows;
  absl::Span<const float> counts;
};
// Shares each word among the topics in proportion to chance times weight. A
// word's ratio is its count over the sum of those products, and `counts` gets
// each topic's total.
void Attribute(const WordRows& words, absl::Span<const float> weights,
               absl::Span<float> ratios, absl::Span<float> counts);
// Adds ratio * chance * weight to each word's row of `sums`, which is shaped
// like the table.
void AddAttributed(const WordRows& words, absl::Span<const float> weights,
                   absl::Span<const float> ratios, float* sums);

void SortDescending(absl::Span<uint64_t> keys);

// The instruction set in use, such as "AVX2".
const char* TargetName();
// That one or, if not every recent processor of this kind has it, one that they
// all do.
const char* CommonTargetName();
// Uses this one from now on, if the processor has it. No kernel may be running.
bool UseTarget(absl::string_view name);

}  // namespace citecast::kernels

#endif  // CITECAST_CORE_KERNELS_KERNELS_H_
