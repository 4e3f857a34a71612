citecast_library(ranking
  SOURCES rank.cc scorecard.cc scores.cc
  DEPS citecast_learning)
