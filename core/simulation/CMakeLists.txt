citecast_library(simulation
  SOURCES authors.cc citation_pool.cc portable_math.cc random.cc simulator.cc
    text.cc topic_mix.cc
  DEPS citecast_events absl::flat_hash_set absl::function_ref)
# Fused multiply-adds round differently, and only some processors have them.
target_compile_options(citecast_simulation PRIVATE -ffp-contract=off)
