citecast_library(flags
  SOURCES model_flags.cc
  DEPS citecast_events CLI11::CLI11)
