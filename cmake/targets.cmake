# What every target of the project compiles with.
add_library(citecast_options INTERFACE)
target_include_directories(citecast_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(citecast_options INTERFACE
  CITECAST_VERSION="${PROJECT_VERSION}")
target_compile_options(citecast_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers
  $<$<BOOL:${CITECAST_WERROR}>:-Werror>)

# citecast_library(NAME SOURCES a.cc... DEPS target...) makes citecast_NAME.
function(citecast_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DEPS" ${ARGN})
  add_library(citecast_${name} STATIC ${ARG_SOURCES})
  target_include_directories(citecast_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(citecast_${name}
    PUBLIC ${ARG_DEPS} PRIVATE $<BUILD_INTERFACE:citecast_options>)
endfunction()

# citecast_test(NAME SOURCES a_test.cc... DEPS target...) makes NAME_test, and
# registers each of its cases with CTest.
function(citecast_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DEPS" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  set_target_properties(${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${name}_test PRIVATE
    ${ARG_DEPS} citecast_options GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

# citecast_internal_proto(NAME FILE) makes citecast_NAME from messages that are
# no part of the API, but may import it.
function(citecast_internal_proto name proto)
  set(generated ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${generated})
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${proto})
  string(REGEX REPLACE "proto$" "pb" stem ${generated}/${path})
  add_custom_command(
    OUTPUT ${stem}.cc ${stem}.h
    COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR}/proto -I ${PROJECT_SOURCE_DIR}
      --cpp_out=${generated} ${PROJECT_SOURCE_DIR}/${path}
    DEPENDS ${proto})
  add_library(citecast_${name} STATIC ${stem}.cc)
  target_include_directories(citecast_${name} SYSTEM PUBLIC ${generated})
  target_link_libraries(citecast_${name} PUBLIC citecast_proto)
  add_dependencies(citecast_generated citecast_${name})
endfunction()
