#include "core/engine/topic_refresh.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "core/base/parallel.h"
#include "core/topics/lda.h"

namespace citecast {
namespace {

constexpr size_t kDefaultTopics = 50;
constexpr size_t kTextsForFirstFit = 200;
constexpr size_t kSampleTexts = 20'000;
// With the proportions known, a few passes find the words.
constexpr size_t kReadingsOfGivenTopics = 20'000;
constexpr size_t kReferencesRead = 100;
constexpr absl::Duration kYear = absl::Hours(24 * 365);

// Returns where a paper's topics are now from.
TopicSource SetFromText(PaperIndex paper, const TopicModel& model,
                        const Text& text, OwnTopics& own) {
  own.Set(paper, model.FoldIn(text.terms));
  return own.Has(paper) ? TopicSource::kText : TopicSource::kNone;
}

// Gives a paper without topics the mean of its references' in `own`.
void FallBackOnReferences(const Library& library, PaperIndex paper,
                          size_t topics, OwnTopics& own, TopicSource& source) {
  if (own.Has(paper) || library.topics_given) return;
  std::vector<float> sum(topics);
  for (const PaperIndex cited :
       library.graph.references(paper).subspan(0, kReferencesRead)) {
    for (const auto [topic, share] : own.Of(cited)) sum[topic] += share;
  }
  own.Set(paper, Sparse(absl::MakeSpan(sum)));
  if (own.Has(paper)) source = TopicSource::kReferences;
}

// Half are the newest texts, and half are spread over the older ones.
std::vector<PaperIndex> Sample(const EngineState& state) {
  const Library& library = state.library;
  std::vector<PaperIndex> papers;
  for (PaperIndex paper = 0; paper < state.text.papers.size(); ++paper) {
    const bool given =
        library.papers[paper].topic_source == TopicSource::kGiven;
    if (!state.text.papers[paper].empty() && given == library.topics_given)
      papers.push_back(paper);
  }
  if (papers.size() <= kSampleTexts) return papers;
  const size_t half = kSampleTexts / 2;
  const size_t older = papers.size() - half;
  for (size_t i = 0; i < half; ++i) papers[i] = papers[i * older / half];
  papers.erase(papers.begin() + half, papers.end() - half);
  return papers;
}

TopicModel Fit(const EngineState& state) {
  const Library& library = state.library;
  const std::vector<PaperIndex> papers = Sample(state);
  std::vector<Text> texts(papers.size());
  std::vector<Proportions> given(papers.size());
  std::vector<TrainingText> sample(papers.size());
  for (size_t i = 0; i < papers.size(); ++i) {
    texts[i] = state.text.Of(papers[i]);
    sample[i].terms = texts[i].terms;
    if (library.topics_given) {
      sample[i].topics = given[i] = library.own_topics.Of(papers[i]);
    } else {
      sample[i].references =
          library.graph.references(papers[i]).subspan(0, kReferencesRead);
    }
  }
  LdaOptions options{.topics =
                         library.topics > 0 ? library.topics : kDefaultTopics};
  if (library.topics_given) options.readings = kReadingsOfGivenTopics;
  return FitTopics(sample, state.topic_model, options);
}

}  // namespace

void DeriveTopics(PaperIndex paper, EngineState& state) {
  Library& library = state.library;
  PaperRecord& record = library.papers[paper];
  if (state.topic_model.empty() || record.topic_source == TopicSource::kGiven)
    return;
  OwnTopics& own = library.own_topics;
  const Proportions before = own.Of(paper);
  record.topic_source =
      SetFromText(paper, state.topic_model, state.text.Of(paper), own);
  FallBackOnReferences(library, paper, library.topics, own,
                       record.topic_source);
  library.topic_revisions.Count(paper);
  state.features.topics.Grow(library.papers.size());
  state.features.topics.CarryDrift(paper, before, own.Of(paper));
}

bool IsRefreshDue(const Event& event, const EngineState& state) {
  const size_t texts = state.text.written;
  const RefreshSchedule& last = state.refreshes;
  if (std::holds_alternative<RefreshEvent>(event.kind)) return texts > 0;
  if (texts < kTextsForFirstFit) return false;
  if (state.settings.refresh == Refresh::kManual && !state.topic_model.empty())
    return false;
  if (texts >= 2 * last.texts) return true;
  // Neither a year nor a backfill that adds little is worth a refresh.
  return event.learning != Learning::kHistory &&
         texts > last.texts + last.texts / 20 &&
         (last.backfilled > last.texts / 20 ||
          *state.library.timeline.now() - last.time >= kYear);
}

Refreshed ComputeRefresh(const EngineState& state) {
  const Library& library = state.library;
  Refreshed next{.model = Fit(state)};
  if (next.model.empty()) return next;

  const size_t size = library.papers.size();
  next.own = OwnTopics(size);
  next.sources.resize(size, TopicSource::kGiven);
  next.inverse_norms.resize(state.text.inverse_norms.size());
  const auto fold_in = [&](PaperIndex paper) {
    const Text text = state.text.Of(paper);
    if (library.papers[paper].topic_source == TopicSource::kGiven) {
      next.own.Set(paper, library.own_topics.Of(paper));
    } else {
      next.sources[paper] = SetFromText(paper, next.model, text, next.own);
    }
    if (paper < next.inverse_norms.size())
      next.inverse_norms[paper] = state.text.index.InverseNorm(text);
  };
  constexpr size_t kBlock = OwnTopics::kPapersPerBlock;
  ParallelFor((size + kBlock - 1) / kBlock, 1, [&](size_t block) {
    const size_t end = std::min(size, (block + 1) * kBlock);
    for (size_t paper = block * kBlock; paper < end; ++paper) fold_in(paper);
  });
  for (PaperIndex paper = 0; paper < size; ++paper) {
    FallBackOnReferences(library, paper, next.model.topics, next.own,
                         next.sources[paper]);
  }

  next.current = library.topics > 0
                     ? state.features.topics
                     : TopicTable(next.model.topics, state.settings.extended());
  next.current.Grow(size);
  ParallelFor(size, kBlockRows, [&](size_t paper) {
    next.current.CarryDrift(paper, library.own_topics.Of(paper),
                            next.own.Of(paper));
  });
  return next;
}

void InstallRefresh(Refreshed& refreshed, EngineState& state) {
  Library& library = state.library;
  state.refreshes = {
      .count = state.refreshes.count + (refreshed.model.empty() ? 0 : 1),
      .texts = state.text.written,
      .time = *library.timeline.now()};
  if (refreshed.model.empty()) return;
  library.topics = refreshed.model.topics;
  library.topics_learned = !library.topics_given;
  state.model.AddTopics(library.topics);
  std::swap(state.text.inverse_norms, refreshed.inverse_norms);
  std::swap(state.topic_model, refreshed.model);
  std::swap(state.features.topics, refreshed.current);
  std::swap(library.own_topics, refreshed.own);
  for (size_t paper = 0; paper < library.papers.size(); ++paper) {
    library.topic_revisions.Count(paper);
    library.papers[paper].topic_source = refreshed.sources[paper];
  }
}

}  // namespace citecast
