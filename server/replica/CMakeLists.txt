citecast_library(replica
  SOURCES jetstream.cc peer.cc
  DEPS citecast_client citecast_storage PkgConfig::nats)
