citecast_library(text
  SOURCES authors.cc corpus.cc markup.cc packed_text.cc pair_postings.cc similarity_index.cc
    stop_words.cc vocabulary.cc words.cc
  DEPS citecast_base citecast_kernels absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
    ICU::uc ${STEMMER_LIBRARY})
