#ifndef CITECAST_CORE_RANKING_SCORECARD_H_
#define CITECAST_CORE_RANKING_SCORECARD_H_

#include "absl/types/span.h"
#include "core/features/paper_features.h"
#include "core/graph/library.h"
#include "core/learning/model.h"
#include "core/ranking/accuracy.h"

namespace citecast {

// A paper at the moment before its citations join the graph.
struct Citing {
  const Library& library;
  const PaperFeatures& features;
  const Model& model;
  PaperIndex citer;
  absl::Span<const PaperIndex> cited;  // Ascending.
};

// How well each head foresaw the citations shown to it.
struct Scorecard {
  // Ranks each cited paper among all the others in the library.
  void Add(const Citing& citing);

  Accuracy anyone;
  Accuracy draft;
  // Of a seeded half of each citer's references, the rest being known.
  Accuracy completion;
  // Chances in proportion to 1 + a paper's recent citations.
  Accuracy recent_popularity;
};

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_SCORECARD_H_
