citecast_library(bibtex
  SOURCES entry_ids.cc reader.cc writer.cc
  DEPS citecast_events absl::flat_hash_map absl::strings absl::time)
