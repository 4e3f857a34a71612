#include "core/learning/model.h"

#include "core/graph/citation_graph.h"

namespace citecast {
namespace {

constexpr double kStartingInDegree = 0.002;
constexpr double kStartingRecentInDegree = 0.02;
constexpr double kStartingTopic = 20;

}  // namespace

Model::Model(size_t topics) {
  anyone.beta.resize(kLinks);
  anyone.standard_errors.resize(kLinks);
  anyone.beta[kInDegree] = kStartingInDegree;
  anyone.beta[kRecentInDegree] = kStartingRecentInDegree;
  draft = anyone;
  AddTopics(topics);
}

void Model::AddTopics(size_t topics) {
  draft.beta.resize(kLinks + topics, kStartingTopic);
  draft.standard_errors.resize(kLinks + topics);
}

}  // namespace citecast
