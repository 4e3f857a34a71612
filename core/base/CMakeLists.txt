citecast_library(base
  SOURCES threads.cc utf8.cc
  DEPS absl::hash absl::status absl::statusor absl::strings simdjson::simdjson TBB::tbb)
