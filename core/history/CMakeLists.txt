citecast_library(history
  SOURCES history.cc
  DEPS citecast_learning absl::synchronization)
