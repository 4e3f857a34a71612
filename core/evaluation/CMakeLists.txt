citecast_library(evaluation
  SOURCES backtester.cc chronicle.cc evaluate.cc phases.cc
  DEPS citecast_engine)
