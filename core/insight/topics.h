// What the topics are about. proto/citecast/v1/topics.proto gives the meaning
// of each field.

#ifndef CITECAST_CORE_INSIGHT_TOPICS_H_
#define CITECAST_CORE_INSIGHT_TOPICS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "core/engine/engine.h"

namespace citecast {

struct PaperLabel {
  static PaperLabel Of(const Library& library, PaperIndex paper) {
    return {library.papers[paper].id,
            std::string(library.papers[paper].title()),
            library.graph.statistics(paper)[kInDegree]};
  }

  std::string id;
  std::string title;
  uint32_t citations = 0;
};

struct TopicList {
  struct Paper {
    PaperLabel label;
    float share = 0;
  };
  struct Topic {
    std::vector<std::string> words;
    std::vector<Paper> papers;
    float share = 0;
    std::vector<float> shares;  // By period.
  };

  std::vector<Topic> topics;
  std::vector<absl::Time> periods;
};

TopicList ListTopics(const Engine& engine, size_t words, size_t papers);

}  // namespace citecast

#endif  // CITECAST_CORE_INSIGHT_TOPICS_H_
