citecast_library(insight
  SOURCES drift.cc topics.cc
  DEPS citecast_engine)
