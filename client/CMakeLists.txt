citecast_library(client
  SOURCES bulk_writer.cc client.cc connection.cc
  DEPS citecast_proto absl::status absl::statusor absl::strings absl::synchronization
    Threads::Threads)

add_subdirectory(formats)
add_subdirectory(cli)
