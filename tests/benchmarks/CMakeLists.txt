add_executable(topics_benchmark topics_benchmark.cc)
set_target_properties(topics_benchmark PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(topics_benchmark PRIVATE
  citecast_evaluation citecast_import citecast_options)

add_executable(query_benchmark query_benchmark.cc)
set_target_properties(query_benchmark PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(query_benchmark PRIVATE citecast_client)
