citecast_library(client
  SOURCES bulk_writer.cc client.cc connection.cc retrier.cc
  DEPS citecast_proto absl::random_random absl::status absl::statusor absl::strings
    absl::synchronization absl::time Threads::Threads)
target_compile_features(citecast_client INTERFACE cxx_std_20)
add_library(citecast::client ALIAS citecast_client)

if(NOT CITECAST_BUILD_PROGRAMS)
  return()
endif()

citecast_library(replacement_file
  SOURCES replacement_file.cc
  DEPS absl::status absl::strings)

add_subdirectory(formats)
add_subdirectory(import)
add_subdirectory(formats/bibtex)
add_subdirectory(follow)
add_subdirectory(cli)

# examples/ is a project of its own. This shows its source to the warnings and the linter.
if(CITECAST_BUILD_TESTS)
  citecast_library(example SOURCES examples/add_and_rank.cc DEPS citecast::client)
endif()
