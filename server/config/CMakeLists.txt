citecast_library(config
  SOURCES credentials.cc options.cc
  DEPS citecast_access citecast_flags citecast_replica OpenSSL::SSL)
