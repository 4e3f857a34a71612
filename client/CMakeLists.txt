citecast_library(client
  SOURCES bulk_writer.cc client.cc connection.cc retrier.cc
  DEPS citecast_proto absl::random_random absl::status absl::statusor absl::strings
    absl::synchronization absl::time Threads::Threads)

citecast_library(replacement_file
  SOURCES replacement_file.cc
  DEPS absl::status absl::strings)

add_subdirectory(formats)
add_subdirectory(import)
add_subdirectory(formats/bibtex)
add_subdirectory(follow)
add_subdirectory(cli)
