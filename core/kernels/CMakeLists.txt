citecast_library(kernels
  SOURCES kernels.cc
  DEPS absl::span hwy::hwy)
