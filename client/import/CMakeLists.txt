citecast_library(import
  SOURCES catalog.cc join.cc roster.cc send.cc spool.cc
  DEPS citecast_client citecast_convert citecast_evaluation citecast_formats)
