citecast_library(graph
  SOURCES citation_graph.cc library.cc library_clock.cc library_editor.cc
    named_references.cc periods.cc timeline.cc topic_mixes.cc
  DEPS citecast_events citecast_topics absl::btree absl::flat_hash_map
    absl::node_hash_map absl::synchronization)
