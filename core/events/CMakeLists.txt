citecast_library(events
  SOURCES fingerprint.cc validate.cc
  DEPS citecast_base absl::span absl::time PkgConfig::xxhash)
