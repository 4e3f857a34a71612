citecast_library(kernels
  SOURCES kernels.cc
  DEPS absl::span absl::strings hwy::hwy hwy::hwy_contrib)
