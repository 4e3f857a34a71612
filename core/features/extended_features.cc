#include "core/features/extended_features.h"

#include <algorithm>
#include <cstring>

#include "core/base/sorted.h"
#include "core/base/top.h"
#include "core/kernels/kernels.h"

namespace citecast {
namespace {

using Shape = Feature::Shape;

// The sum of the squares of a typical paper's topic proportions.
constexpr float kUsualSquares = 0.15F;

// Each topic costs a query a scan, and beside words the small ones add nothing.
constexpr size_t kTopicsBesideWords = 5;

void KeepLargest(size_t count, Proportions& topics) {
  Top<TopicShare> largest(count);
  for (const TopicShare& topic : topics) largest.Offer(topic.share, topic);
  topics = largest.Take();
  std::sort(topics.begin(), topics.end(),
            [](TopicShare a, TopicShare b) { return a.topic < b.topic; });
}

const std::vector<FamilyDefinition>& Families() {
  static const auto* const kFamilies =
      new std::vector{GraphFamily(),      AgeFamily(),        TopicsFamily(),
                      WordsFamily(),      NeighboursFamily(), AuthorsFamily(),
                      CoCitationFamily(), ReferencesFamily()};
  return *kFamilies;
}

std::vector<ListedFeature> List() {
  std::vector<ListedFeature> list;
  const auto index_of = [&](const char* name) -> uint32_t {
    return std::find_if(list.begin(), list.end(),
                        [&](const Feature& feature) {
                          return std::strcmp(feature.name, name) == 0;
                        }) -
           list.begin();
  };
  for (const FamilyDefinition& definition : Families()) {
    for (const Feature& feature : definition.features) {
      ListedFeature listed{feature, definition.family,
                           definition.gather != nullptr};
      if (feature.shape == Shape::kProduct) {
        listed.left_index = index_of(feature.left);
        listed.right_index = index_of(feature.right);
      }
      list.push_back(listed);
    }
  }
  return list;
}

}  // namespace

const std::vector<ListedFeature>& ExtendedFeatureList() {
  static const auto* const kList = new std::vector(List());
  return *kList;
}

HeadFeatures::HeadFeatures(const Knowledge& knowledge,
                           const ModelSettings& settings)
    : has_topics_(knowledge.content != Knowledge::kNothing &&
                  settings.Uses(Family::kTopics)),
      topics_alone_(knowledge.content == Knowledge::kTopics) {
  const auto has = [&](uint32_t f) {
    return std::binary_search(features_.begin(), features_.end(), f);
  };
  uint32_t f = 0;
  for (const FamilyDefinition& definition : Families()) {
    const bool applies =
        settings.Uses(definition.family) && definition.applies(knowledge);
    if (applies && definition.gather != nullptr)
      gatherers_.push_back(definition.gather);
    for (const size_t end = f + definition.features.size(); f < end; ++f) {
      const ListedFeature& feature = ExtendedFeatureList()[f];
      if (!applies ||
          (feature.shape == Shape::kProduct &&
           !(has(feature.left_index) && has(feature.right_index)))) {
        continue;
      }
      features_.push_back(f);
      if (feature.shape == Shape::kMatchSquared) {
        match_squared_ = f;
      } else {
        (feature.sparse ? sparse_ : dense_).push_back(f);
      }
    }
  }
}

CiterTerms HeadFeatures::Terms(absl::Span<const uint32_t> features,
                               const Proportions& topics) const {
  Proportions scaled = has_topics_ ? topics : Proportions();
  if (topics_alone_) {
    // Or a citer with one large topic would be far surer than one with several.
    float squares = 0;
    for (const auto [topic, share] : scaled) squares += share * share;
    for (auto& [topic, share] : scaled) share *= kUsualSquares / squares;
  } else {
    KeepLargest(kTopicsBesideWords, scaled);
  }
  return {features, ExtendedFeatureList().size(), scaled};
}

void HeadFeatures::Gather(Evidence& evidence) const {
  for (const auto gather : gatherers_) gather(evidence);
}

std::vector<uint32_t> WithOperands(absl::Span<const uint32_t> features) {
  std::vector<uint32_t> all(features.begin(), features.end());
  for (size_t i = 0; i < all.size(); ++i) {
    const ListedFeature& feature = ExtendedFeatureList()[all[i]];
    if (feature.shape == Shape::kProduct)
      all.insert(all.end(), {feature.left_index, feature.right_index});
  }
  SortUnique(all);
  return all;
}

void ComputeFeatures(absl::Span<const uint32_t> features,
                     const FeatureInputs& inputs, absl::Span<Column> out) {
  using kernels::Curve;
  const float today = inputs.today;
  for (const uint32_t f : features) {
    const ListedFeature& feature = ExtendedFeatureList()[f];
    const Column& in =
        feature.shape == Shape::kMatchSquared
            ? *inputs.match
            : (feature.sparse ? inputs.signals : inputs.shared)[feature.input];
    const float scale = feature.scale;
    switch (feature.shape) {
      case Shape::kLog:
        kernels::Transform(Curve::kLog1p, in, 0, scale, out[f]);
        break;
      case Shape::kLinear:
        kernels::Transform(Curve::kLine, in, 0, scale, out[f]);
        break;
      case Shape::kAny:
        kernels::Transform(Curve::kStep, in, 0, 1, out[f]);
        break;
      case Shape::kDecay:
        kernels::Transform(Curve::kDecay, in, today, 1 / scale, out[f]);
        break;
      case Shape::kDecayed:
        kernels::Transform(Curve::kSoftplus, in, today, 1 / scale, out[f]);
        break;
      case Shape::kLogAge:
        kernels::Transform(Curve::kLog1p, in, today, -1 / scale, out[f]);
        break;
      case Shape::kMatchSquared:
        kernels::Transform(Curve::kLine, in, 0, scale, out[f]);
        kernels::Multiply(out[f], out[f], out[f]);
        break;
      case Shape::kProduct:
        kernels::Multiply(out[feature.left_index], out[feature.right_index],
                          out[f]);
        break;
    }
  }
}

}  // namespace citecast
