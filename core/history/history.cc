#include "core/history/history.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>
#include <string>

#include "absl/container/btree_map.h"
#include "core/base/status_macros.h"

namespace citecast {
namespace {

// A paper's entry is this, its topics and its citations. A citer's is its
// direction. None of these has padding.
struct Heading {
  uint64_t previous;
  int64_t seconds;
  uint32_t update;
  uint32_t topics;
};

template <typename T>
void Append(absl::Span<const T> values, std::string& entry) {
  entry.append(reinterpret_cast<const char*>(values.data()),
               values.size() * sizeof(T));
}

// Takes up to `count` values from the front of `entry`.
template <typename T>
std::vector<T> Take(absl::string_view& entry, size_t count = SIZE_MAX) {
  std::vector<T> values(std::min(count, entry.size() / sizeof(T)));
  std::copy_n(entry.data(), values.size() * sizeof(T),
              reinterpret_cast<char*>(values.data()));
  entry.remove_prefix(values.size() * sizeof(T));
  return values;
}

}  // namespace

void HistoryIndex::Apply(const HistoryChange& change) {
  entries += change.entries;
  for (const auto& [paper, position] : change.latest) {
    if (paper >= latest.size()) latest.resize(paper + 1);
    latest[paper] = position;
  }
  flow.resize(std::max(flow.size(), change.flow.size()));
  std::transform(change.flow.begin(), change.flow.end(), flow.begin(),
                 flow.begin(), std::plus<>());
}

HistoryChange RecordHistory(uint32_t update, const UpdateResult& result,
                            const Library& library, const HistoryIndex& index,
                            HistoryStore& store) {
  HistoryChange change{
      .flow = std::vector<double>(library.topics * library.topics)};
  std::vector<std::string> entries;
  absl::btree_map<PaperIndex, std::vector<HistoryPoint::Citation>> citations;
  for (const Pull& pull : result.pulls) {
    Append<TopicShare>(pull.direction, entries.emplace_back());
    for (size_t c = 0; c < pull.cited.size(); ++c) {
      citations[pull.cited[c]].push_back(
          {index.entries + entries.size(), pull.citer, pull.strengths[c]});
      const Proportions topics = library.own_topics.Of(pull.cited[c]);
      for (const auto [toward, amount] : pull.direction) {
        for (const auto [own, share] : topics) {
          change.flow[toward * library.topics + own] +=
              pull.strengths[c] * amount * share;
        }
      }
    }
  }
  for (const auto& [paper, its_citations] : citations) {
    const size_t row = result.moved.empty()
                           ? paper
                           : std::lower_bound(result.moved.begin(),
                                              result.moved.end(), paper) -
                                 result.moved.begin();
    std::vector<float> shares(library.topics);
    for (size_t k = 0; k < shares.size(); ++k)
      shares[k] = result.topics->at(row, k);
    const Proportions topics = Visible(shares);
    std::string& entry = entries.emplace_back();
    Append<Heading>(
        {{index.LatestOf(paper), absl::ToUnixSeconds(*library.timeline.now()),
          update, static_cast<uint32_t>(topics.size())}},
        entry);
    Append<TopicShare>(topics, entry);
    Append<HistoryPoint::Citation>(its_citations, entry);
    change.latest.emplace_back(paper, index.entries + entries.size());
  }
  change.entries = entries.size();
  store.Put(index.entries + 1, std::move(entries));
  return change;
}

absl::StatusOr<HistoryPoint> ReadPoint(const HistoryStore& store,
                                       uint64_t position) {
  ASSIGN_OR_RETURN(const std::string bytes, store.Get(position));
  absl::string_view entry = bytes;
  const std::vector<Heading> heading = Take<Heading>(entry, 1);
  if (heading.empty() || heading[0].previous >= position) {
    return absl::DataLossError(
        "the topic history does not belong to this library");
  }
  return HistoryPoint{.previous = heading[0].previous,
                      .update = heading[0].update,
                      .time = absl::FromUnixSeconds(heading[0].seconds),
                      .topics = Take<TopicShare>(entry, heading[0].topics),
                      .citations = Take<HistoryPoint::Citation>(entry)};
}

absl::StatusOr<std::vector<float>> ReadPull(
    const HistoryStore& store, const HistoryPoint::Citation& citation,
    size_t topics) {
  ASSIGN_OR_RETURN(const std::string bytes, store.Get(citation.direction));
  absl::string_view entry = bytes;
  std::vector<float> pull(topics);
  for (const auto [topic, amount] : Take<TopicShare>(entry)) {
    if (topic < topics) pull[topic] = amount;
  }
  const float mean =
      std::reduce(pull.begin(), pull.end()) / static_cast<float>(topics);
  for (float& amount : pull) amount = citation.strength * (amount - mean);
  return pull;
}

Proportions Visible(absl::Span<const float> shares) {
  Proportions visible;
  for (uint32_t k = 0; k < shares.size(); ++k) {
    if (shares[k] >= 0.001F) visible.push_back({k, shares[k]});
  }
  return visible;
}

}  // namespace citecast
