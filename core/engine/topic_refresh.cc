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

// `topics_of` gives a paper's proportions.
template <typename TopicsOf>
Proportions MeanOfReferences(const Library& library, PaperIndex paper,
                             size_t topics, TopicsOf topics_of) {
  std::vector<float> sum(topics);
  for (const PaperIndex cited :
       library.graph.references(paper).subspan(0, kReferencesRead)) {
    for (const auto [topic, share] : topics_of(cited)) sum[topic] += share;
  }
  return Sparse(absl::MakeSpan(sum));
}

// Half are the newest texts, and half are spread over the older ones.
std::vector<TrainingText> Sample(const EngineState& state) {
  const Library& library = state.library;
  std::vector<TrainingText> texts;
  for (PaperIndex paper = 0; paper < state.text.papers.size(); ++paper) {
    const PaperRecord& record = library.papers[paper];
    const bool given = record.topic_source == TopicSource::kGiven;
    if (state.text.papers[paper].terms.empty() || given != library.topics_given)
      continue;
    TrainingText& text =
        texts.emplace_back(TrainingText{state.text.papers[paper].terms});
    if (given) {
      text.topics = &record.topics;
    } else {
      text.references =
          library.graph.references(paper).subspan(0, kReferencesRead);
    }
  }
  if (texts.size() <= kSampleTexts) return texts;
  const size_t half = kSampleTexts / 2;
  const size_t older = texts.size() - half;
  for (size_t i = 0; i < half; ++i) texts[i] = texts[i * older / half];
  texts.erase(texts.begin() + half, texts.end() - half);
  return texts;
}

}  // namespace

void DeriveTopics(PaperIndex paper, EngineState& state) {
  Library& library = state.library;
  PaperRecord& record = library.papers[paper];
  if (state.topic_model.empty() || record.topic_source == TopicSource::kGiven)
    return;
  Refreshed::Paper next{state.topic_model.FoldIn(state.text.Of(paper).terms),
                        TopicSource::kText};
  if (next.topics.empty() && !library.topics_given) {
    next = {MeanOfReferences(library, paper, library.topics,
                             [&](PaperIndex cited) -> const Proportions& {
                               return library.papers[cited].topics;
                             }),
            TopicSource::kReferences};
  }
  state.features.topics.Grow(library.papers.size());
  CarryDrift(record.topics, next.topics, paper, state.features.topics);
  record.topic_source = next.topics.empty() ? TopicSource::kNone : next.source;
  record.topics = std::move(next.topics);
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
  LdaOptions options{.topics =
                         library.topics > 0 ? library.topics : kDefaultTopics};
  if (library.topics_given) options.readings = kReadingsOfGivenTopics;
  Refreshed next{.model = FitTopics(Sample(state), state.topic_model, options)};
  if (next.model.empty()) return next;

  next.norms = state.text.MeasureNorms();
  const size_t size = library.papers.size();
  next.papers.resize(size);
  ParallelFor(size, 256, [&](size_t paper) {
    const PaperRecord& record = library.papers[paper];
    next.papers[paper] =
        record.topic_source == TopicSource::kGiven
            ? Refreshed::Paper{record.topics, TopicSource::kGiven}
            : Refreshed::Paper{next.model.FoldIn(state.text.Of(paper).terms),
                               TopicSource::kText};
  });
  for (PaperIndex paper = 0; paper < size; ++paper) {
    Refreshed::Paper& own = next.papers[paper];
    if (own.topics.empty() && !library.topics_given) {
      own = {MeanOfReferences(library, paper, options.topics,
                              [&](PaperIndex cited) -> const Proportions& {
                                return next.papers[cited].topics;
                              }),
             TopicSource::kReferences};
    }
    if (own.topics.empty()) own.source = TopicSource::kNone;
  }

  next.current = library.topics > 0 ? state.features.topics
                                    : Columns(options.topics, size);
  ParallelFor(size, kBlockRows, [&](size_t paper) {
    CarryDrift(library.papers[paper].topics, next.papers[paper].topics, paper,
               next.current);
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
  std::swap(state.text.norms, refreshed.norms);
  std::swap(state.topic_model, refreshed.model);
  std::swap(state.features.topics, refreshed.current);
  for (size_t paper = 0; paper < library.papers.size(); ++paper) {
    std::swap(library.papers[paper].topics, refreshed.papers[paper].topics);
    library.papers[paper].topic_source = refreshed.papers[paper].source;
  }
}

}  // namespace citecast
