citecast_library(features
  SOURCES paper_features.cc
  DEPS citecast_graph citecast_kernels)
