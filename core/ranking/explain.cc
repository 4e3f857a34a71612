#include "core/ranking/explain.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/base/sorted.h"
#include "core/base/top.h"
#include "core/features/pool.h"

namespace citecast {
namespace {

constexpr size_t kShown = 3;

using Parts = std::array<double, kFamilyNames.size()>;

// The features of the families with evidence overlap so much that their own
// parts mislead. Their total goes to each by its share of the pooled evidence.
void ShareOutEvidence(const Evidence& evidence, PaperIndex paper,
                      Parts& parts) {
  const size_t slot = evidence.SlotOf(paper);
  if (slot == Evidence::kNoSlot) return;
  constexpr auto kFirst = static_cast<size_t>(Family::kWords);
  const bool with_references = !evidence.draft.references.empty();
  Parts shares{};
  double pooled = 0;
  double total = 0;
  for (size_t f = kFirst; f < parts.size(); ++f) {
    const auto family = static_cast<Family>(f);
    Pool pool = Pool::Of(family, evidence, slot);
    if (with_references && family != Family::kReferences)
      pool = pool.Discounted();
    pooled += shares[f] = pool.Promise(evidence, slot, with_references);
    total += parts[f];
  }
  for (size_t f = kFirst; f < parts.size() && pooled > 0; ++f)
    parts[f] = total * shares[f] / pooled;
}

// Puts into words what each family saw in one paper.
class Witness {
 public:
  Witness(const Scene& scene, const Draft& draft, const Evidence* evidence,
          PaperIndex paper)
      : scene_(scene),
        graph_(scene.library.graph),
        draft_(draft),
        evidence_(evidence),
        paper_(paper) {}

  void Describe(Reason& reason) const {
    switch (reason.family) {
      case Family::kGraph:
        reason.evidence = absl::StrCat(
            "cited by ", graph_.statistics(paper_)[kInDegree], ", of which ",
            graph_.statistics(paper_)[kRecentInDegree],
            " in the last 180 days");
        break;
      case Family::kAge:
        reason.evidence =
            absl::StrFormat("%.0f days old", draft_.today - graph_.day(paper_));
        break;
      case Family::kTopics:
        reason.evidence = SharedTopic();
        break;
      case Family::kWords:
        reason.evidence = SharedWords();
        break;
      case Family::kNeighbours:
        CitedBy(evidence_->neighbours, "most similar recent papers", reason);
        break;
      case Family::kAuthors:
        CitedBy(evidence_->own, "papers of the draft's authors", reason);
        AddSharedAuthors(reason);
        break;
      case Family::kCoCitation:
        CitedBy(evidence_->likely_peers,
                "papers that share the draft's likeliest references", reason);
        break;
      case Family::kReferences:
        CitedBy(evidence_->peers,
                "papers that share most with the known references", reason);
        AddKnownLinks(reason);
        break;
    }
  }

 private:
  static void Add(const std::string& fact, Reason& reason) {
    absl::StrAppend(&reason.evidence, reason.evidence.empty() ? "" : "; ",
                    fact);
  }

  std::string SharedTopic() const {
    Top<uint32_t> top(1);
    for (const auto [topic, share] : draft_.topics) {
      const float both = share * scene_.features.topics.at(paper_, topic);
      if (both > 0) top.Offer(both, topic);
    }
    const std::vector<uint32_t> topic = top.Take();
    if (topic.empty()) return "";
    return absl::StrFormat("%.0f%% in topic %d",
                           100 * scene_.features.topics.at(paper_, topic[0]),
                           topic[0]);
  }

  std::string SharedWords() const {
    std::vector<Term> own = draft_.text.terms;
    std::vector<Term> theirs = scene_.text.Of(paper_).terms;
    SortUnique(own);
    SortUnique(theirs);
    Top<std::string> rarest(2 * kShown);
    for (const Term term : own) {
      if (!std::binary_search(theirs.begin(), theirs.end(), term)) continue;
      rarest.Offer(-static_cast<double>(scene_.text.index.PapersWith(term)),
                   scene_.text.vocabulary.WordFor(term));
    }
    const std::vector<std::string> words = rarest.Take();
    return words.empty() ? ""
                         : absl::StrCat("shares ", absl::StrJoin(words, ", "));
  }

  void CitedBy(const std::vector<Weighted>& voters, const char* what,
               Reason& reason) const {
    size_t count = 0;
    for (const auto [voter, weight] : voters) {
      if (!graph_.Cites(voter, paper_) || count++ >= kShown) continue;
      reason.papers.push_back(
          {scene_.library.papers[voter].id,
           std::string(scene_.library.papers[voter].title())});
    }
    if (count > 0)
      Add(absl::StrCat("cited by ", count, " of the ", voters.size(), " ",
                       what),
          reason);
  }

  void AddSharedAuthors(Reason& reason) const {
    if (evidence_->Get(paper_, kSharedAuthors) == 0) return;
    std::vector<std::string> names;
    for (const std::string& name : scene_.library.papers[paper_].authors()) {
      const std::vector<Author> author = scene_.text.authors.Find({name});
      if (author.empty() ||
          !std::binary_search(draft_.authors.begin(), draft_.authors.end(),
                              author[0]))
        continue;
      names.push_back(name);
      if (names.size() == kShown) break;
    }
    Add(absl::StrCat("written by ", absl::StrJoin(names, ", ")), reason);
  }

  void AddKnownLinks(Reason& reason) const {
    size_t cites = 0;
    size_t cited = 0;
    for (const PaperIndex known : draft_.references) {
      cites += graph_.Cites(paper_, known) ? 1 : 0;
      cited += graph_.Cites(known, paper_) ? 1 : 0;
    }
    if (cites > 0)
      Add(absl::StrCat("cites ", cites, " of the known references"), reason);
    if (cited > 0)
      Add(absl::StrCat("cited by ", cited, " of the known references"), reason);
  }

  const Scene& scene_;
  const CitationGraph& graph_;
  const Draft& draft_;
  const Evidence* evidence_;  // Null in the `paper` model.
  const PaperIndex paper_;
};

}  // namespace

std::vector<std::vector<Reason>> Explain(const Scene& scene, const Draft& draft,
                                         Scorer& scorer,
                                         absl::Span<const PaperIndex> papers) {
  RowFeatures* rows = scorer.rows();
  const CiterTerms terms =
      rows != nullptr ? rows->terms() : CiterTerms(draft.topics);
  const std::vector<float> weights =
      terms.Weights(scene.model.heads[scorer.head()].beta);
  std::vector<std::vector<Reason>> all;
  absl::Span<const Column* const> table;
  for (size_t i = 0; i < papers.size(); ++i) {
    if (rows != nullptr && i % kBlockRows == 0) {
      table = rows->Compute(papers.subspan(i, kBlockRows));
    }
    Parts parts{};
    for (size_t t = 0; t < terms.size(); ++t) {
      const uint32_t f = terms.features[t];
      const Family family = t >= terms.fixed  ? Family::kTopics
                            : rows != nullptr ? ExtendedFeatureList()[f].family
                                              : Family::kGraph;
      const float value = rows != nullptr ? (*table[f])[i % kBlockRows]
                          : f < kLinks
                              ? scene.features.links.at(papers[i], f)
                              : scene.features.topics.at(papers[i], f - kLinks);
      parts.at(static_cast<size_t>(family)) += weights[t] * value;
    }
    if (rows != nullptr) ShareOutEvidence(rows->evidence(), papers[i], parts);
    const Witness witness(
        scene, draft, rows != nullptr ? &rows->evidence() : nullptr, papers[i]);
    Top<Reason> reasons(parts.size());
    for (size_t family = 0; family < parts.size(); ++family) {
      if (parts[family] == 0) continue;
      Reason reason{static_cast<Family>(family), parts[family]};
      witness.Describe(reason);
      reasons.Offer(parts[family], std::move(reason));
    }
    all.push_back(reasons.Take());
  }
  return all;
}

}  // namespace citecast
