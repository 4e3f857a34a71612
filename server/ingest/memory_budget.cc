#include "server/ingest/memory_budget.h"

#include <malloc.h>

#include <variant>

#include "absl/strings/str_cat.h"
#include "server/support/host.h"

namespace citecast {
namespace {

// A paper's rows in every table, and a reference as it waits, which takes more
// than a citation.
constexpr size_t kPaperBytes = 2048;
constexpr size_t kReferenceBytes = 160;

}  // namespace

size_t MemoryBudget::CostOf(const Event& event) const {
  const size_t reference =
      kReferenceBytes + (event.create_cited ? kPaperBytes : 0);
  if (const auto* paper = std::get_if<PaperEvent>(&event.kind)) {
    return kPaperBytes + BytesOf(*paper) + paper->references.size() * reference;
  }
  if (const auto* citation = std::get_if<CitationEvent>(&event.kind)) {
    return kPaperBytes + citation->citer.size() + citation->cited.size() +
           reference;
  }
  // A rejection is remembered, and so is a key.
  if (const auto* removal = std::get_if<RemovalEvent>(&event.kind)) {
    const bool finds = engine_.Read([&](const EngineState& state) {
      const auto paper = state.library.Find(removal->id);
      const auto cited = state.library.Find(removal->cited);
      return paper && (removal->cited.empty() ||
                       (cited && state.library.graph.Cites(*paper, *cited)));
    });
    return finds ? 0 : kPaperBytes;
  }
  return FingerprintOf(event) ? kReferenceBytes : 0;
}

size_t MemoryBudget::Used() const {
  return ResidentBytes() + engine_.WorkingBytes();
}

absl::Status MemoryBudget::Admit(size_t cost) const {
  if (cost == 0 || Used() + cost <= bytes_) return absl::OkStatus();
  malloc_trim(0);  // What was freed may still be resident.
  const size_t needed = Used() + cost;
  if (needed <= bytes_) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("this request would take the server to ", (needed >> 20) + 1,
                   " MiB, over its memory budget of ", bytes_ >> 20,
                   " MiB (--memory-budget)"));
}

}  // namespace citecast
