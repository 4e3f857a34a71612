#ifndef CITECAST_CORE_LEARNING_MODEL_H_
#define CITECAST_CORE_LEARNING_MODEL_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/events/settings.h"
#include "core/features/draft.h"

namespace citecast {

// The coefficients for one kind of query, in feature order.
struct Head {
  std::vector<double> beta;
  // Empty for a coefficient that is not determined.
  std::vector<std::optional<double>> standard_errors;
  uint64_t citations = 0;  // How many it has learned from.
  // In the extended model, what past batches say of beta: a square matrix,
  // which may not yet reach the topics.
  std::vector<double> information;
};

struct Model {
  // Starts on weights that favour cited, recent and similar papers.
  explicit Model(ModelKind its_kind = ModelKind::kPaper, size_t topics = 0);

  // Adds a coefficient for each of a library's first topics.
  void AddTopics(size_t topics);

  bool trained() const { return version > 0; }
  const Head& anyone() const { return heads[0]; }
  const Head& draft() const { return heads[draft_head]; }

  // What a head knows of a citer.
  Knowledge KnowledgeOf(size_t head) const;
  // The head that answers for a citer: the best one that has learned, or that
  // for just this knowledge if none has.
  size_t HeadFor(const Knowledge& knowledge) const;
  // Those that a head uses.
  std::vector<uint32_t> FeaturesOf(size_t head,
                                   const ModelSettings& settings) const;
  // Of every feature, whether or not a head uses it.
  std::vector<std::string> FeatureNames() const;

  ModelKind kind;
  uint32_t version = 0;  // How many updates have succeeded.
  // In the `paper` model, one without topics and one with. In the extended
  // model, one for each Knowledge.
  std::vector<Head> heads;
  // That of most citers in the latest batch.
  size_t draft_head;
};

}  // namespace citecast

#endif  // CITECAST_CORE_LEARNING_MODEL_H_
