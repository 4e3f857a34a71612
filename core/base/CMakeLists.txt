citecast_library(base
  SOURCES threads.cc
  DEPS absl::status absl::statusor absl::strings TBB::tbb)
