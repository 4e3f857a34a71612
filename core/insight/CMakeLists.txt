citecast_library(insight
  SOURCES drift.cc outlook.cc papers.cc search.cc topics.cc
  DEPS citecast_engine)
