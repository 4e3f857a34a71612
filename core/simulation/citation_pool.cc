#include "core/simulation/citation_pool.h"

#include <algorithm>
#include <bit>

#include "absl/container/flat_hash_set.h"
#include "core/simulation/portable_math.h"

namespace citecast::simulation {
namespace {

constexpr uint32_t kFullOverlap = 100 * 100;
// Proposals are made in groups so that their cache misses overlap.
constexpr size_t kProposalGroup = 24;

int ShelfOf(float weight) {
  return static_cast<int>(std::bit_width(static_cast<uint64_t>(weight)));
}

}  // namespace

CitationPool::CitationPool(uint64_t seed, uint32_t topics, uint32_t capacity)
    : random_(seed, Stream::kCitations),
      fields_(topics),
      topic_terms_(kFullOverlap + 1),
      citer_percents_(topics),
      term_bounds_(topics),
      running_masses_(topics) {
  papers_.reserve(capacity);
  for (uint32_t overlap = 0; overlap <= kFullOverlap; ++overlap) {
    topic_terms_[overlap] =
        PortableExp(kTopicCoefficient * overlap / kFullOverlap);
  }
}

void CitationPool::Add(const TopicMix& mix, double year, double appeal) {
  const double log_weight = appeal - kAgeCoefficient * year;
  papers_.push_back({.mix = mix,
                     .log_uncited_weight = static_cast<float>(log_weight),
                     .weight = static_cast<float>(PortableExp(log_weight))});
  drifted_.push_back(false);
  Shelve(papers_.size() - 1);

  const uint32_t field_percent = mix.parts[0].percent;
  const uint32_t side_percent = mix.parts[1].percent;
  min_field_percent_ = std::min(min_field_percent_, field_percent);
  max_field_percent_ = std::max(max_field_percent_, field_percent);
  max_side_percent_ = std::max(max_side_percent_, side_percent);
}

std::vector<uint32_t> CitationPool::Cite(const TopicMix& citer, size_t count) {
  SetCiter(citer);
  std::vector<uint32_t> cited;
  absl::flat_hash_set<uint32_t> seen(count);
  std::array<Proposal, kProposalGroup> proposals;
  while (cited.size() < count) {
    for (Proposal& proposal : proposals) {
      proposal = Propose();
      __builtin_prefetch(proposal.paper);
    }
    for (const Proposal& proposal : proposals) {
      const Paper& paper = papers_[*proposal.paper];
      __builtin_prefetch(&paper.mix);
      __builtin_prefetch(&paper.weight);
    }
    for (const Proposal& proposal : proposals) {
      if (cited.size() < count && Accepts(proposal) &&
          seen.insert(*proposal.paper).second) {
        cited.push_back(*proposal.paper);
      }
    }
  }
  for (const uint32_t number : cited) CountCitation(number);
  return cited;
}

std::optional<Drift> CitationPool::TryDrift() {
  SetCiter(TopicMix());
  const uint32_t number = *Propose().paper;
  const auto topic = static_cast<uint32_t>(random_.Below(fields_.size()));
  TopicMix& mix = papers_[number].mix;
  if (drifted_[number] || mix.Has(topic)) return std::nullopt;

  const Drift drift = {
      .paper = number, .from_topic = mix.field(), .to_topic = topic};
  Unshelve(number);
  mix.parts[0].topic = topic;
  Shelve(number);
  drifted_[number] = true;
  return drift;
}

void CitationPool::Shelve(uint32_t number) {
  Paper& paper = papers_[number];
  Field& field = fields_[paper.mix.field()];
  const int shelf = ShelfOf(paper.weight);
  paper.place = field.shelves[shelf].size();
  field.shelves[shelf].push_back(number);
  field.top_shelf = std::max(field.top_shelf, shelf);
  field.mass += uint64_t{1} << shelf;
}

void CitationPool::Unshelve(uint32_t number) {
  const Paper& paper = papers_[number];
  Field& field = fields_[paper.mix.field()];
  const int shelf = ShelfOf(paper.weight);
  std::vector<uint32_t>& numbers = field.shelves[shelf];
  numbers[paper.place] = numbers.back();
  papers_[numbers.back()].place = paper.place;
  numbers.pop_back();
  field.mass -= uint64_t{1} << shelf;
}

void CitationPool::CountCitation(uint32_t number) {
  Paper& paper = papers_[number];
  ++paper.in_degree;
  const auto weight = static_cast<float>(
      PortableExp(paper.log_uncited_weight +
                  kDegreeCoefficient * PortableLog(1.0 + paper.in_degree)));
  const bool moves = ShelfOf(weight) != ShelfOf(paper.weight);
  if (moves) Unshelve(number);
  paper.weight = weight;
  if (moves) Shelve(number);
}

uint32_t CitationPool::OverlapBound(const TopicMix& citer,
                                    uint32_t field) const {
  // The best case puts the largest side parts on the citer's largest topics.
  uint32_t bound = citer_percents_[field] * max_field_percent_;
  uint32_t left = 100 - min_field_percent_;
  for (const TopicMix::Part part : citer.parts) {
    if (left == 0) break;
    if (part.topic == field) continue;
    const uint32_t side = std::min(left, max_side_percent_);
    bound += side * part.percent;
    left -= side;
  }
  return bound;
}

void CitationPool::SetCiter(const TopicMix& citer) {
  std::fill(citer_percents_.begin(), citer_percents_.end(), 0);
  for (const TopicMix::Part part : citer.parts) {
    citer_percents_[part.topic] += part.percent;
  }
  double sum = 0;
  for (uint32_t field = 0; field < fields_.size(); ++field) {
    term_bounds_[field] = topic_terms_[OverlapBound(citer, field)];
    sum += term_bounds_[field] * static_cast<double>(fields_[field].mass);
    running_masses_[field] = sum;
  }
}

CitationPool::Proposal CitationPool::Propose() {
  const size_t topic = random_.Weighted(running_masses_);
  const Field& field = fields_[topic];
  uint64_t point = random_.Below(field.mass);
  int shelf = field.top_shelf;
  for (; point >> shelf >= field.shelves[shelf].size(); --shelf) {
    point -= uint64_t{field.shelves[shelf].size()} << shelf;
  }
  return {.paper = &field.shelves[shelf][point >> shelf],
          .threshold = random_.Uniform() * term_bounds_[topic] *
                       static_cast<double>(uint64_t{1} << shelf)};
}

bool CitationPool::Accepts(const Proposal& proposal) const {
  const Paper& paper = papers_[*proposal.paper];
  uint32_t overlap = 0;
  for (const TopicMix::Part part : paper.mix.parts) {
    overlap += citer_percents_[part.topic] * part.percent;
  }
  return paper.weight * topic_terms_[overlap] > proposal.threshold;
}

}  // namespace citecast::simulation
