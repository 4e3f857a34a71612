find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(core)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(end_to_end)
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
