#include "core/ranking/rank.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/best.h"
#include "core/base/sorted.h"
#include "core/base/status_macros.h"
#include "core/events/validate.h"
#include "core/ranking/explain.h"
#include "core/ranking/scores.h"

namespace citecast {
namespace {

constexpr size_t kDefaultTop = 10;
constexpr size_t kMaxExplained = 1000;

struct Row {
  float score;
  PaperIndex paper;
  const std::string* spelling;
};

struct Better {
  bool operator()(const Row& a, const Row& b) const {
    return a.score != b.score ? a.score > b.score : *a.spelling < *b.spelling;
  }
};

std::vector<PaperIndex> FindAll(const Library& library,
                                const std::vector<std::string>& ids) {
  std::vector<PaperIndex> papers;
  for (const std::string& id : ids) {
    if (const auto paper = library.Find(id)) papers.push_back(*paper);
  }
  SortUnique(papers);
  return papers;
}

absl::Status Check(const Library& library, const Query& query) {
  RETURN_IF_ERROR(Validate({PaperEvent{.id = "draft",
                                       .title = query.title,
                                       .abstract = query.abstract,
                                       .authors = query.authors,
                                       .topics = query.topics}}));
  // An empty library has not met its topics yet.
  if (library.topics > 0 || !library.papers.empty()) {
    RETURN_IF_ERROR(ValidateTopicCount(query.topics.size(), library.topics));
  }
  if (query.explain &&
      std::max(query.top, query.top == 0 ? query.candidates.size() : 0) >
          kMaxExplained) {
    return absl::InvalidArgumentError(
        absl::StrCat("top: at most ", kMaxExplained, " rows can be explained"));
  }
  return query.filter.Check(library);
}

absl::StatusOr<Draft> DraftFor(const Scene& scene, const Query& query) {
  Draft draft = scene.Anyone();
  if (!query.like.empty()) {
    ASSIGN_OR_RETURN(const PaperIndex like,
                     scene.library.Require("like", query.like));
    draft = scene.DraftOf(like);
    draft.topics = scene.library.own_topics.Of(like);
  }
  if (Text text = scene.text.vocabulary.Find(query.title, query.abstract);
      !text.terms.empty()) {
    draft.topics = scene.topic_model.FoldIn(text.terms);
    if (scene.settings.extended()) draft.text = std::move(text);
  }
  if (Proportions topics = Normalize(query.topics);
      !topics.empty() && scene.library.topics > 0) {
    draft.topics = std::move(topics);
  }
  if (!query.authors.empty() && scene.settings.extended())
    draft.authors = scene.text.authors.Find(query.authors);
  draft.references = FindAll(scene.library, query.references);
  return draft;
}

// Chooses and orders the rows that a query asks for.
class Selector {
 public:
  Selector(const Scene& scene, const Query& query, const Scores& scores)
      : scene_(scene),
        library_(scene.library),
        query_(query),
        scores_(scores),
        hidden_(FindAll(library_, query.exclude)) {}

  std::vector<Row> BestOfAll(size_t top) const {
    // The best blocks come first, and soon raise the bar above all the rest.
    std::vector<std::pair<float, size_t>> blocks;
    blocks.reserve(scores_.blocks());
    for (size_t block = 0; block < scores_.blocks(); ++block)
      blocks.emplace_back(scores_.top(block), block);
    std::make_heap(blocks.begin(), blocks.end());
    Best<Row, Better> best(top);
    float bar = std::numeric_limits<float>::lowest();
    for (; !blocks.empty() && blocks[0].first >= bar; blocks.pop_back()) {
      const auto start = static_cast<PaperIndex>(blocks[0].second * kBlockRows);
      std::pop_heap(blocks.begin(), blocks.end());
      for (PaperIndex paper = start; paper < start + kBlockRows; ++paper) {
        if (scores_[paper] >= bar && Passes(paper) &&
            best.Offer({scores_[paper], paper, &library_.papers[paper].id})) {
          bar = best.bar().score;
        }
      }
    }
    return best.Take();
  }

  std::vector<Row> BestCandidates(size_t top) const {
    Best<Row, Better> best(top);
    const auto papers = library_.LookupAll(query_.candidates);
    for (size_t i = 0; i < papers.size(); ++i) {
      if (papers[i] && library_.present(*papers[i]) && Passes(*papers[i])) {
        best.Offer({scores_[*papers[i]], *papers[i], &query_.candidates[i]});
      }
    }
    return best.Take();
  }

 private:
  bool Passes(PaperIndex paper) const {
    return query_.filter.Passes(scene_, paper) &&
           !std::binary_search(hidden_.begin(), hidden_.end(), paper);
  }

  const Scene& scene_;
  const Library& library_;
  const Query& query_;
  const Scores& scores_;
  const std::vector<PaperIndex> hidden_;
};

}  // namespace

absl::StatusOr<Ranking> Rank(const Scene& scene, const Query& query) {
  const Library& library = scene.library;
  RETURN_IF_ERROR(Check(library, query));
  ASSIGN_OR_RETURN(const Draft draft, DraftFor(scene, query));
  Scorer scorer(scene, draft);
  const Scores scores = scorer.ScoreAll();
  const Knowledge knowledge = draft.KnowledgeIn(scene.text);
  const bool is_paper_draft =
      !scene.settings.extended() && scorer.head() != 0 && !knowledge.references;
  Ranking ranking{.head = is_paper_draft ? "draft" : knowledge.Kind(),
                  .knows = knowledge.Name(),
                  .model_version = scene.model.version};

  const Selector selector(scene, query, scores);
  size_t top = query.top;
  if (top == 0) {
    top = query.candidates.empty() ? kDefaultTop : query.candidates.size();
  }
  std::vector<PaperIndex> papers;
  const std::vector<Row> rows = query.candidates.empty()
                                    ? selector.BestOfAll(top)
                                    : selector.BestCandidates(top);
  for (const Row& row : rows) library.papers[row.paper].heading.Prefetch();
  ranking.papers.reserve(rows.size());
  for (const Row& row : rows) {
    papers.push_back(row.paper);
    ranking.papers.push_back(
        {.id = *row.spelling,
         .title = std::string(library.papers[row.paper].title()),
         .probability = row.score == kAbsent
                            ? 0
                            : std::exp(scores.LogProbability(row.paper)),
         .time = library.timeline.date(row.paper),
         .citations = library.graph.statistics(row.paper)[kInDegree]});
  }
  if (query.explain) {
    std::vector<std::vector<Reason>> reasons =
        Explain(scene, draft, scorer, papers);
    for (size_t i = 0; i < papers.size(); ++i)
      ranking.papers[i].reasons = std::move(reasons[i]);
    ranking.log_denominator = papers.empty() ? 0 : scores.log_denominator();
  }
  for (const std::string& id : query.candidates) {
    if (ranking.papers.size() < top && !library.Find(id)) {
      ranking.papers.push_back({.id = id, .unknown = true});
    }
  }
  return ranking;
}

}  // namespace citecast
