#include "core/learning/model.h"

#include "absl/strings/str_cat.h"
#include "core/features/extended_features.h"
#include "core/graph/citation_graph.h"

namespace citecast {
namespace {

constexpr double kStartingInDegree = 0.002;
constexpr double kStartingRecentInDegree = 0.02;
constexpr double kStartingTopic = 20;
// In the extended model, where words say most of what topics would.
constexpr double kStartingTopicBesideWords = 2;
constexpr double kStartingTopicAlone = 10;
// A later family's evidence repeats most of what the earlier ones say.
constexpr double kSuperseded = 0.25;

size_t FixedFeatures(ModelKind kind) {
  return kind == ModelKind::kPaper ? kLinks : ExtendedFeatureList().size();
}

}  // namespace

Model::Model(ModelKind its_kind, size_t topics) : kind(its_kind) {
  Head start{.beta = std::vector<double>(FixedFeatures(kind))};
  start.standard_errors.resize(start.beta.size());
  if (kind == ModelKind::kPaper) {
    start.beta[kInDegree] = kStartingInDegree;
    start.beta[kRecentInDegree] = kStartingRecentInDegree;
    heads.assign(2, start);
    draft_head = 1;
  } else {
    heads.assign(Knowledge::kHeads, start);
    for (size_t head = 0; head < heads.size(); ++head) {
      const HeadFeatures features(Knowledge::OfHead(head), {});
      const ListedFeature& last = ExtendedFeatureList()[features.all().back()];
      for (const uint32_t f : features.all()) {
        const ListedFeature& feature = ExtendedFeatureList()[f];
        const bool is_superseded = last.sparse && feature.family != last.family;
        heads[head].beta[f] = feature.start * (is_superseded ? kSuperseded : 1);
      }
    }
    draft_head = Knowledge{Knowledge::kAbstract, true}.head();
  }
  AddTopics(topics);
}

void Model::AddTopics(size_t topics) {
  for (size_t head = 0; head < heads.size(); ++head) {
    const Knowledge::Content content = KnowledgeOf(head).content;
    if (content == Knowledge::kNothing) continue;
    const double start = kind == ModelKind::kPaper ? kStartingTopic
                         : content == Knowledge::kTopics
                             ? kStartingTopicAlone
                             : kStartingTopicBesideWords;
    heads[head].beta.resize(FixedFeatures(kind) + topics, start);
    heads[head].standard_errors.resize(FixedFeatures(kind) + topics);
  }
}

Knowledge Model::KnowledgeOf(size_t head) const {
  if (kind == ModelKind::kExtended) return Knowledge::OfHead(head);
  return {head == 0 ? Knowledge::kNothing : Knowledge::kTopics};
}

size_t Model::HeadFor(const Knowledge& knowledge) const {
  if (kind == ModelKind::kPaper)
    return knowledge.content == Knowledge::kNothing ? 0 : 1;
  // A library of titles has taught the title heads, which serve an abstract
  // too.
  Knowledge title = knowledge;
  if (title.content == Knowledge::kAbstract) title.content = Knowledge::kTitle;
  const bool use_title = heads[knowledge.head()].citations == 0 &&
                         heads[title.head()].citations > 0;
  return (use_title ? title : knowledge).head();
}

std::vector<uint32_t> Model::FeaturesOf(size_t head,
                                        const ModelSettings& settings) const {
  const Proportions every = Normalize(
      std::vector<float>(heads[head].beta.size() - FixedFeatures(kind), 1));
  if (kind == ModelKind::kPaper) return CiterTerms(every).features;
  const HeadFeatures features(KnowledgeOf(head), settings);
  return CiterTerms(features.all(), FixedFeatures(kind),
                    features.has_topics() ? every : Proportions())
      .features;
}

std::vector<std::string> Model::FeatureNames() const {
  std::vector<std::string> names;
  const size_t fixed = FixedFeatures(kind);
  for (size_t f = 0; f < heads.back().beta.size(); ++f) {
    if (f >= fixed) {
      names.push_back(absl::StrCat("topic_", f - fixed));
    } else {
      names.emplace_back(kind == ModelKind::kPaper
                             ? kLinkNames.at(f)
                             : ExtendedFeatureList()[f].name);
    }
  }
  return names;
}

}  // namespace citecast
