citecast_library(engine
  SOURCES apply.cc engine.cc
  DEPS citecast_ranking absl::synchronization)
