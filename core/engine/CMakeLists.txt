citecast_library(engine
  SOURCES apply.cc engine.cc saved_state.cc
  DEPS citecast_ranking absl::synchronization cereal::cereal)
