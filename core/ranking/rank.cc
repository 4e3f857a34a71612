#include "core/ranking/rank.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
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
    if (query.topic && *query.topic >= library.topics) {
      return absl::InvalidArgumentError(
          absl::StrCat("topic: got ", *query.topic, ", but the library has ",
                       library.topics, " topics, numbered from 0"));
    }
  }
  if (query.explain &&
      std::max(query.top, query.top == 0 ? query.candidates.size() : 0) >
          kMaxExplained) {
    return absl::InvalidArgumentError(
        absl::StrCat("top: at most ", kMaxExplained, " rows can be explained"));
  }
  if (query.since) RETURN_IF_ERROR(ValidateTime("since", *query.since));
  if (query.before) RETURN_IF_ERROR(ValidateTime("before", *query.before));
  return absl::OkStatus();
}

absl::StatusOr<Draft> DraftFor(const Scene& scene, const Query& query) {
  Draft draft = scene.Anyone();
  if (!query.like.empty()) {
    ASSIGN_OR_RETURN(const PaperIndex like,
                     scene.library.Require("like", query.like));
    draft = scene.DraftOf(like);
    draft.topics = scene.library.papers[like].topics;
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
  Selector(const Library& library, const PaperFeatures& features,
           const Query& query, const Scores& scores)
      : library_(library),
        features_(features),
        query_(query),
        scores_(scores),
        hidden_(FindAll(library, query.exclude)) {}

  std::vector<Row> Best(size_t top) const {
    // Up to twice `top` rows gather before the worse half is dropped, which
    // raises the score that a row, or a whole block, has to reach.
    std::vector<Row> rows;
    float bar = std::numeric_limits<float>::lowest();
    for (size_t block = scores_.blocks(); block-- > 0;) {
      if (scores_.top(block) < bar) continue;
      const auto start = static_cast<PaperIndex>(block * kBlockRows);
      for (PaperIndex paper = start; paper < start + kBlockRows; ++paper) {
        if (scores_[paper] < bar || !Passes(paper)) continue;
        rows.push_back({scores_[paper], paper, &library_.papers[paper].id});
        if (rows.size() == 2 * top) {
          KeepBest(top, rows);
          bar = rows.back().score;
        }
      }
    }
    return Sorted(top, std::move(rows));
  }

  std::vector<Row> BestCandidates(size_t top) const {
    std::vector<Row> rows;
    for (const std::string& id : query_.candidates) {
      const auto paper = library_.Find(id);
      if (paper && Passes(*paper))
        rows.push_back({scores_[*paper], *paper, &id});
    }
    return Sorted(top, std::move(rows));
  }

 private:
  bool Passes(PaperIndex paper) const {
    if (query_.since && library_.timeline.date(paper) < *query_.since) {
      return false;
    }
    if (query_.before && library_.timeline.date(paper) >= *query_.before) {
      return false;
    }
    if (query_.topic && !IsLargest(paper, *query_.topic)) return false;
    return !std::binary_search(hidden_.begin(), hidden_.end(), paper);
  }

  bool IsLargest(PaperIndex paper, uint32_t topic) const {
    const float share = features_.topics.at(paper, topic);
    if (share == 0) return false;
    for (size_t k = 0; k < features_.topics.width(); ++k) {
      if (features_.topics.at(paper, k) > share) return false;
    }
    return true;
  }

  static bool Better(const Row& a, const Row& b) {
    return a.score != b.score ? a.score > b.score : *a.spelling < *b.spelling;
  }

  // Leaves the worst of those kept at the back.
  static void KeepBest(size_t top, std::vector<Row>& rows) {
    std::nth_element(rows.begin(),
                     rows.begin() + static_cast<ptrdiff_t>(top) - 1, rows.end(),
                     Better);
    rows.resize(top);
  }

  static std::vector<Row> Sorted(size_t top, std::vector<Row> rows) {
    if (rows.size() > top) KeepBest(top, rows);
    std::sort(rows.begin(), rows.end(), Better);
    return rows;
  }

  const Library& library_;
  const PaperFeatures& features_;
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

  const Selector selector(library, scene.features, query, scores);
  size_t top = query.top;
  if (top == 0) {
    top = query.candidates.empty() ? kDefaultTop : query.candidates.size();
  }
  std::vector<PaperIndex> papers;
  for (const Row& row : query.candidates.empty()
                            ? selector.Best(top)
                            : selector.BestCandidates(top)) {
    papers.push_back(row.paper);
    ranking.papers.push_back(
        {.id = *row.spelling,
         .title = library.papers[row.paper].title,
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
