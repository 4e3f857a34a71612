# Each folder depends only on those above it.
add_subdirectory(support)
add_subdirectory(storage)
add_subdirectory(replica)
add_subdirectory(ingest)
add_subdirectory(access)
add_subdirectory(rpc)
add_subdirectory(web)
add_subdirectory(http)
add_subdirectory(config)

add_executable(citecast-server main.cc)
target_link_libraries(citecast-server PRIVATE
  citecast_config citecast_http citecast_options)
