citecast_library(http
  SOURCES gauges.cc http_server.cc
  DEPS citecast_access citecast_ingest PkgConfig::httplib)
