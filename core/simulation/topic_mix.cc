#include "core/simulation/topic_mix.h"

#include <algorithm>

#include "core/events/validate.h"
#include "core/simulation/planted.h"
#include "core/simulation/portable_math.h"

namespace citecast::simulation {
namespace {

static_assert(kMaxTopics <= 512, "A topic must fit in nine bits.");

// Raising either maximum loosens CitationPool's bound, and so slows it.
constexpr uint32_t kMinFieldPercent = 40;
constexpr uint32_t kMaxFieldPercent = 55;
constexpr uint32_t kMinSidePercent = 5;
constexpr uint32_t kMaxSidePercent = 14;

constexpr double kNearbyChance = 0.5;
constexpr uint32_t kNearbyReach = 3;

constexpr double kSizeLogDeviation = 0.4;
constexpr double kFashionYears = 4;
constexpr double kUnfashionablePopularity = 0.25;

}  // namespace

bool TopicMix::Has(uint32_t topic) const {
  return std::any_of(parts.begin(), parts.end(), [topic](Part part) {
    return part.percent > 0 && part.topic == topic;
  });
}

uint32_t TopicMix::Draw(Random& random) const {
  uint64_t point = random.Below(100);
  size_t index = 0;
  while (point >= parts[index].percent) point -= parts[index++].percent;
  return parts[index].topic;
}

std::vector<float> TopicMix::Dense(uint32_t topics) const {
  std::vector<float> dense(topics);
  for (const Part part : parts) {
    dense[part.topic] += static_cast<float>(part.percent) / 100;
  }
  return dense;
}

TopicTrends::TopicTrends(uint64_t seed, uint32_t topics)
    : random_(seed, Stream::kTopics), trends_(topics) {
  for (Trend& trend : trends_) {
    trend.size = PortableExp(kSizeLogDeviation * random_.Normal());
    trend.peak_year = kYears * random_.Uniform();
  }
}

TopicMix TopicTrends::Draw(double year) {
  const int month = static_cast<int>(12 * year);
  if (month != month_) SetPopularity(month);

  TopicMix mix;
  mix.parts[0].topic = random_.Weighted(running_popularity_);
  mix.parts[0].percent = random_.Between(kMinFieldPercent, kMaxFieldPercent);
  uint32_t left = 100 - mix.parts[0].percent;
  const size_t most_parts = std::min(mix.parts.size(), trends_.size());
  for (size_t index = 1; index < most_parts && left > 0; ++index) {
    TopicMix::Part& part = mix.parts[index];
    part.topic = DrawSideTopic(mix);
    part.percent =
        std::min(left, random_.Between(kMinSidePercent, kMaxSidePercent));
    left -= part.percent;
  }
  mix.parts[0].percent += left;
  std::stable_sort(
      mix.parts.begin(), mix.parts.end(),
      [](TopicMix::Part a, TopicMix::Part b) { return a.percent > b.percent; });
  return mix;
}

void TopicTrends::SetPopularity(int month) {
  month_ = month;
  running_popularity_.clear();
  double sum = 0;
  for (const Trend& trend : trends_) {
    const double away = (month / 12.0 - trend.peak_year) / kFashionYears;
    sum += trend.size * (kUnfashionablePopularity + PortableExp(-away * away));
    running_popularity_.push_back(sum);
  }
}

uint32_t TopicTrends::DrawSideTopic(const TopicMix& mix) {
  const size_t topics = trends_.size();
  while (true) {
    const uint32_t topic = random_.Chance(kNearbyChance)
                               ? (mix.field() + kNearbyReach * (topics - 1) +
                                  random_.Between(0, 2 * kNearbyReach)) %
                                     topics
                               : random_.Weighted(running_popularity_);
    if (!mix.Has(topic)) return topic;
  }
}

}  // namespace citecast::simulation
