cmake_minimum_required(VERSION 3.25)
project(add_and_rank LANGUAGES C CXX)

find_package(citecast 0.1 REQUIRED)

add_executable(add_and_rank add_and_rank.cc)
target_link_libraries(add_and_rank PRIVATE citecast::client)
