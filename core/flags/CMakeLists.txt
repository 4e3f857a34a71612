citecast_library(flags
  SOURCES model_flags.cc
  DEPS citecast_learning CLI11::CLI11)
