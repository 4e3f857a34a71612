citecast_library(client
  SOURCES bulk_writer.cc client.cc connection.cc retrier.cc
  DEPS citecast_proto absl::random_random absl::status absl::statusor absl::strings
    absl::synchronization absl::time Threads::Threads)

add_subdirectory(formats)
add_subdirectory(cli)
