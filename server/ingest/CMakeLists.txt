citecast_library(ingest
  SOURCES ingest.cc memory_budget.cc
  DEPS citecast_storage absl::cord)
