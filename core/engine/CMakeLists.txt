citecast_library(engine
  SOURCES apply.cc engine.cc paper_reports.cc saved_state.cc topic_refresh.cc
  DEPS citecast_history citecast_ranking absl::synchronization cereal::cereal)
