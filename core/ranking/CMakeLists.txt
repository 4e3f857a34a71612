citecast_library(ranking
  SOURCES calibration.cc explain.cc forecast.cc rank.cc scorecard.cc scores.cc
  DEPS citecast_learning)
