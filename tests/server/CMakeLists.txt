citecast_test(server
  SOURCES ingest/ingest_test.cc storage/store_test.cc support/host_test.cc
  DEPS citecast_core_testing citecast_ingest)
