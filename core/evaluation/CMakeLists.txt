citecast_library(evaluation
  SOURCES chronicle.cc evaluate.cc phases.cc
  DEPS citecast_engine)
