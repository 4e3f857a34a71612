#include "core/engine/apply.h"

#include <optional>
#include <type_traits>
#include <variant>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "core/engine/topic_refresh.h"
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
    if (observer_ || !state_.pending.Has(citer)) CatchUp(state_);
    if (observer_) {
      observer_({state_.scene(), citer, cited});
    }
    if (state_.settings.mode != Mode::kStatic || !state_.model.trained()) {
      state_.pending.Add(state_.library, citer, cited);
    }
  }

  void HasCited(PaperIndex citer) override {
    if (state_.settings.extended())
      state_.features.MeasureHeat(state_.library, citer);
    if (state_.library.papers[citer].topic_source != TopicSource::kText)
      DeriveTopics(citer, state_);
  }

  void TextChanged(PaperIndex paper, AbstractSource abstract) override {
    const PaperRecord& record = state_.library.papers[paper];
    state_.text.Set(paper, record.title(), abstract, record.authors());
    if (state_.settings.extended())
      state_.features.MeasureFame(state_.library, state_.text.authors, paper);
    if (learning_ == Learning::kHistory) ++state_.refreshes.backfilled;
    DeriveTopics(paper, state_);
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
    if (paper < state_.history.latest.size()) state_.history.latest[paper] = 0;
  }

  void Merged(PaperIndex from, PaperIndex into) override {
    state_.pending.Merge(from, into);
  }

 private:
  const Learning learning_;
  const CitingObserver& observer_;
  EngineState& state_;
};

Receipt Rejected(absl::Status error) {
  return {.outcome = Outcome::kRejected, .error = std::move(error)};
}

absl::Status ChangeSettings(const ModelSettings& settings, EngineState& state) {
  RETURN_IF_ERROR(CheckSettings(settings, state));
  if (state.library.papers.empty()) {
    state.model = Model(settings.model, state.library.topics);
    state.features.extended = settings.extended();
    state.features.topics =
        TopicTable(state.library.topics, settings.extended());
    state.text.indexed = settings.extended();
  }
  state.settings = settings;
  state.text.index.SetBudget(settings.postings);
  if (state.library.topics == 0 && settings.topics > 0) {
    state.library.topics = settings.topics;
    state.features.topics = TopicTable(settings.topics, settings.extended());
    state.model.AddTopics(settings.topics);
  }
  if (settings.mode == Mode::kStatic && state.model.trained())
    state.pending = {};
  return absl::OkStatus();
}

absl::StatusOr<ReferenceCounts> Change(const Event& event,
                                       const CitingObserver& observer,
                                       EngineState& state) {
  if (event.skipped) {
    state.pending = {};  // The fault may lie in the batch that it fired.
    return absl::AbortedError("event: it crashed the server, and was skipped");
  }
  RETURN_IF_ERROR(Validate(event));
  if (const auto* change = std::get_if<SettingsEvent>(&event.kind)) {
    RETURN_IF_ERROR(ChangeSettings(change->settings, state));
  } else if (const auto* restore = std::get_if<RestoreEvent>(&event.kind)) {
    state.lost.emplace_back(state.sequence - 1, restore->sequence);
    state.sequence = restore->sequence;
  }
  Follower follower(event.learning, observer, state);
  LibraryEditor editor(state.library, follower, event, state.events);
  return std::visit(
      [&](const auto& kind) -> absl::StatusOr<ReferenceCounts> {
        if constexpr (requires { editor.Apply(kind); }) {
          return editor.Apply(kind);
        } else {
          return ReferenceCounts{};
        }
      },
      event.kind);
}

}  // namespace

absl::Status CheckSettings(const ModelSettings& settings,
                           const EngineState& state) {
  RETURN_IF_ERROR(settings.Validate());
  if (settings.model != state.settings.model && !state.library.papers.empty()) {
    return absl::FailedPreconditionError(absl::StrCat(
        "model cannot change to ", Name(settings.model),
        ": the stored library has learned the ", Name(state.settings.model),
        " model; export it, and import it into a new data directory"));
  }
  const size_t topics = state.library.topics;
  if (settings.topics == 0 || topics == 0 || settings.topics == topics) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(
      absl::StrCat("topics cannot change to ", settings.topics,
                   ": the stored library has ", topics));
}

std::optional<Receipt> Recall(const Fingerprint& fingerprint,
                              const EngineState& state) {
  if (!state.seen.contains(fingerprint)) return std::nullopt;
  const auto rejection = state.rejections.find(fingerprint);
  if (rejection == state.rejections.end()) {
    return Receipt{.outcome = Outcome::kDuplicate};
  }
  return Rejected(absl::FailedPreconditionError(absl::StrCat(
      rejection->second, " (when first sent; force tries it anew)")));
}

Applied ApplyEvent(const Event& event, const CitingObserver& observer,
                   EngineState& state) {
  ++state.sequence;
  ++state.events;
  const std::optional<Fingerprint> fingerprint = FingerprintOf(event);
  if (fingerprint && !event.force) {
    if (auto receipt = Recall(*fingerprint, state))
      return {*std::move(receipt)};
  }
  const absl::StatusOr<ReferenceCounts> counts = Change(event, observer, state);
  if (fingerprint) {
    const bool is_new = state.seen.insert(*fingerprint).second;
    if (counts.ok()) {
      state.rejections.erase(*fingerprint);
    } else if (is_new) {
      state.rejections.emplace(*fingerprint, counts.status().message());
    }
  }
  if (!counts.ok()) return {Rejected(counts.status())};
  state.references += *counts;

  const size_t pending = state.pending.citations();
  return {.receipt = {.references = *counts},
          .fires_update = std::holds_alternative<UpdateEvent>(event.kind)
                              ? pending > 0
                              : event.learning == Learning::kLearn &&
                                    pending >= state.settings.q,
          .fires_refresh = IsRefreshDue(event, state)};
}

void CatchUp(EngineState& state) {
  const auto remember = [&](PaperIndex paper, size_t column, float old) {
    state.pending.Remember(paper, column, old);
  };
  const PaperFeatures::Overwriting overwriting = remember;
  state.features.Follow(
      state.library, state.pending.observations() > 0 ? &overwriting : nullptr);
}

}  // namespace citecast
