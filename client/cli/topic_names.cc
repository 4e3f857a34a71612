#include "client/cli/topic_names.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/table.h"
#include "client/client.h"
#include "core/base/status_macros.h"
#include "core/base/top.h"

namespace citecast {

absl::StatusOr<TopicNames> TopicNames::Fetch(const Client& client) {
  v1::ListTopicsRequest request;
  request.set_words(kWords);
  request.set_papers(1);
  ASSIGN_OR_RETURN(v1::ListTopicsResponse list, client.ListTopics(request));
  return TopicNames(std::move(list));
}

std::string TopicNames::Of(size_t topic, int words) const {
  std::string name = absl::StrCat(topic);
  if (topic >= size()) return name;
  const auto& known = list_.topics(static_cast<int>(topic)).words();
  for (int i = 0; i < std::min(words, known.size()); ++i) {
    absl::StrAppend(&name, " ", known[i]);
  }
  return name;
}

std::string SourceText(v1::TopicSource source) {
  switch (source) {
    case v1::TOPIC_SOURCE_GIVEN:
      return "given with the paper";
    case v1::TOPIC_SOURCE_TEXT:
      return "from its title and abstract";
    case v1::TOPIC_SOURCE_REFERENCES:
      return "the mean of its references', as it has no usable text";
    default:
      return "none of its own";
  }
}

std::string Percent(double share) {
  return absl::StrFormat("%.1f%%", 100 * share);
}

std::string OwnAndCurrentText(std::vector<float> own,
                              std::vector<float> current,
                              const TopicNames& names) {
  const size_t size = std::max(own.size(), current.size());
  own.resize(size);
  current.resize(size);
  Top<size_t> largest(size);
  for (size_t k = 0; k < size; ++k) {
    if (std::max(own[k], current[k]) >= 0.01F) largest.Offer(current[k], k);
  }
  const std::vector<size_t> topics = largest.Take();
  if (topics.empty()) return "";
  Table table("lrr");
  table.Add("Topic", "Own", "Now");
  for (const size_t k : topics)
    table.Add(names.Of(k), Percent(own[k]), Percent(current[k]));
  return absl::StrCat("\n", table.ToString());
}

}  // namespace citecast
