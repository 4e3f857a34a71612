citecast_library(topics
  SOURCES proportions.cc
  DEPS absl::span)
