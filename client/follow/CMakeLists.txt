citecast_library(follow
  SOURCES harvest.cc http.cc openalex_api.cc position.cc spool.cc
  DEPS citecast_formats citecast_replacement_file absl::flat_hash_set CURL::libcurl
    PkgConfig::xxhash simdjson::simdjson)
