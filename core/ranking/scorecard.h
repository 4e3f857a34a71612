#ifndef CITECAST_CORE_RANKING_SCORECARD_H_
#define CITECAST_CORE_RANKING_SCORECARD_H_

#include <utility>

#include "absl/types/span.h"
#include "core/learning/accuracy.h"
#include "core/learning/scene.h"
#include "core/ranking/calibration.h"

namespace citecast {

// A paper at the moment before its citations join the graph.
struct Citing {
  Scene scene;
  PaperIndex citer;
  absl::Span<const PaperIndex> cited;  // Ascending.
};

// How well each head foresaw the citations shown to it, against all papers.
struct Scorecard {
  struct Line {
    Accuracy accuracy;
    Calibration calibration;
  };

  // Returns this citer's own part of `draft` and of `recent_popularity`.
  std::pair<Accuracy, Accuracy> Add(const Citing& citing);

  // Whether to measure calibration, `topics` and `title`.
  bool thorough = false;
  Line anyone;
  Line topics;  // Knowing only the citer's topics, if it has any.
  Line title;   // Knowing only its title, if it has one.
  Line draft;
  // Of a seeded half of each citer's references, the rest being known.
  Line completion;
  // Chances in proportion to 1 + a paper's recent citations.
  Accuracy recent_popularity;
};

}  // namespace citecast

#endif  // CITECAST_CORE_RANKING_SCORECARD_H_
