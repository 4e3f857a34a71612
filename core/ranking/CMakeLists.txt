citecast_library(ranking
  SOURCES calibration.cc explain.cc forecast.cc rank.cc row_filter.cc score_buffer.cc
    scorecard.cc scores.cc
  DEPS citecast_learning)
