citecast_library(features
  SOURCES draft.cc evidence.cc extended_features.cc paper_features.cc
    dense_scores.cc partial_score.cc
    families/age.cc families/authors.cc families/co_citation.cc families/graph.cc
    families/neighbours.cc families/references.cc families/topics.cc
    families/words.cc
  DEPS citecast_graph citecast_kernels absl::synchronization)
