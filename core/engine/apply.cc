#include "core/engine/apply.h"

#include <optional>
#include <type_traits>
#include <variant>

#include "core/events/validate.h"
#include "core/graph/library_editor.h"

namespace citecast {
namespace {

// Keeps the features, the model and the pending batch in step with the library.
class Follower : public LibraryListener {
 public:
  Follower(Learning learning, const CitingObserver& observer,
           EngineState& state)
      : learning_(learning), observer_(observer), state_(state) {}

  void WillCite(PaperIndex citer, absl::Span<const PaperIndex> cited) override {
    if (learning_ == Learning::kHistory) return;
    if (!state_.pending.Has(citer)) CatchUp(state_);
    if (observer_) {
      observer_({state_.library, state_.features, state_.model, citer, cited});
    }
    if (state_.settings.mode != Mode::kStatic || !state_.model.trained()) {
      state_.pending.Add(state_.library, citer, cited);
    }
  }

  void TopicsChanged(PaperIndex paper) override {
    state_.model.AddTopics(state_.library.topics);
    state_.features.ResetTopics(state_.library, paper);
  }

  void CitationRemoved(PaperIndex citer, PaperIndex cited) override {
    state_.pending.RemoveCitation(citer, cited);
  }

  void PaperRemoved(PaperIndex paper) override {
    state_.pending.RemovePaper(paper);
  }

  void Merged(PaperIndex from, PaperIndex into) override {
    state_.pending.Merge(from, into);
  }

 private:
  const Learning learning_;
  const CitingObserver& observer_;
  EngineState& state_;
};

Applied Rejected(absl::Status error) {
  return {{.outcome = Outcome::kRejected, .error = std::move(error)}};
}

}  // namespace

Applied ApplyEvent(const Event& event, const CitingObserver& observer,
                   EngineState& state) {
  if (absl::Status valid = Validate(event); !valid.ok()) return Rejected(valid);
  const std::optional<Fingerprint> fingerprint = FingerprintOf(event);
  if (fingerprint && !event.force && state.seen.contains(*fingerprint)) {
    return {{.outcome = Outcome::kDuplicate}};
  }
  ++state.sequence;

  Follower follower(event.learning, observer, state);
  LibraryEditor editor(state.library, follower, event);
  const absl::StatusOr<ReferenceCounts> counts = std::visit(
      [&](const auto& kind) -> absl::StatusOr<ReferenceCounts> {
        if constexpr (requires { editor.Apply(kind); }) {
          return editor.Apply(kind);
        } else {
          return ReferenceCounts{};
        }
      },
      event.kind);
  if (!counts.ok()) return Rejected(counts.status());
  if (fingerprint) state.seen.insert(*fingerprint);
  state.references += *counts;

  const size_t pending = state.pending.citations();
  return {.receipt = {.references = *counts},
          .fires_update = std::holds_alternative<UpdateEvent>(event.kind)
                              ? pending > 0
                              : event.learning == Learning::kLearn &&
                                    pending >= state.settings.q};
}

void CatchUp(EngineState& state) {
  state.features.Follow(state.library,
                        [&](PaperIndex paper, size_t link, float old) {
                          state.pending.Remember(paper, link, old);
                        });
}

}  // namespace citecast
