citecast_library(support
  SOURCES address.cc host.cc log.cc metrics.cc
  DEPS citecast_engine PkgConfig::prometheus)
