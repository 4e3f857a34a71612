citecast_library(config
  SOURCES credentials.cc options.cc
  DEPS citecast_flags citecast_replica citecast_rpc OpenSSL::SSL)
