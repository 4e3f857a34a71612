// How the commands speak of topics.

#ifndef CITECAST_CLIENT_CLI_TOPIC_NAMES_H_
#define CITECAST_CLIENT_CLI_TOPIC_NAMES_H_

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "citecast/v1/topics.pb.h"

namespace citecast {

class Client;

class TopicNames {
 public:
  static absl::StatusOr<TopicNames> Fetch(const Client& client);

  size_t size() const { return list_.topics_size(); }
  // Its number and up to three words, such as "12 black hole entropy".
  std::string Of(size_t topic, int words = kWords) const;

 private:
  static constexpr int kWords = 3;

  explicit TopicNames(v1::ListTopicsResponse list) : list_(std::move(list)) {}

  v1::ListTopicsResponse list_;
};

// Where a paper's topics came from.
std::string SourceText(v1::TopicSource source);

// With one decimal.
std::string Percent(double share);

// A blank line, then a table of the topics that have a hundredth of a paper,
// largest first. Empty if there are none. Both lists are by topic.
std::string OwnAndCurrentText(std::vector<float> own,
                              std::vector<float> current,
                              const TopicNames& names);

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_TOPIC_NAMES_H_
