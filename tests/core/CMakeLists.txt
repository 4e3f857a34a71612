citecast_library(core_testing
  SOURCES testing/batch.cc testing/events.cc
  DEPS citecast_engine citecast_simulation GTest::gtest)

citecast_test(core
  SOURCES
    base/containers_test.cc
    engine/engine_test.cc
    engine/events_test.cc
    evaluation/evaluate_test.cc
    events/ids_test.cc
    features/dense_scores_test.cc
    graph/citation_graph_test.cc
    graph/timeline_test.cc
    insight/outlook_test.cc
    insight/papers_test.cc
    insight/search_test.cc
    insight/topics_test.cc
    kernels/kernels_test.cc
    learning/beta_step_test.cc
    learning/leak_test.cc
    learning/partial_likelihood_test.cc
    learning/sampler_test.cc
    learning/topic_step_test.cc
    learning/update_test.cc
    ranking/calibration_test.cc
    ranking/extended_rank_test.cc
    ranking/rank_test.cc
    text/authors_test.cc
    text/packing_test.cc
    text/similarity_index_test.cc
    topics/own_topics_test.cc
  DEPS citecast_core_testing citecast_evaluation citecast_insight)

citecast_test(topics
  SOURCES
    engine/topic_refresh_test.cc
    insight/drift_test.cc
    testing/raw_library.cc
    text/words_test.cc
    topics/lda_test.cc
  DEPS citecast_core_testing citecast_insight)

add_subdirectory(simulation)
