citecast_library(events
  SOURCES fingerprint.cc ids.cc parts.cc settings.cc validate.cc
  DEPS citecast_base absl::span absl::time PkgConfig::xxhash simdjson::simdjson)
