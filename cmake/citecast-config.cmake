# Read by find_package(citecast). Gives citecast::client and citecast::proto.
include(CMakeFindDependencyMacro)
find_dependency(absl)
find_dependency(Protobuf)
find_dependency(gRPC)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/citecast-targets.cmake)
