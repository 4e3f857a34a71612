add_subdirectory(rpc)

add_executable(citecast-server main.cc)
target_link_libraries(citecast-server PRIVATE
  citecast_flags citecast_options citecast_rpc)
