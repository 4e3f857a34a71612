citecast_library(text
  SOURCES corpus.cc markup.cc stop_words.cc vocabulary.cc words.cc
  DEPS citecast_base absl::flat_hash_map absl::flat_hash_set ICU::uc ${STEMMER_LIBRARY})
