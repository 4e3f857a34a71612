# Debian's interpreter is the one that sees Debian's python3-grpcio.
find_program(CITECAST_PYTHON python3 HINTS /usr/bin REQUIRED)
find_program(CITECAST_GRPC_PYTHON_PLUGIN grpc_python_plugin REQUIRED)

set(stubs ${CMAKE_CURRENT_BINARY_DIR}/stubs)
file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/citecast/v1/*.proto)
add_custom_command(
  OUTPUT ${stubs}/citecast/v1/events_pb2.py
  COMMAND ${CMAKE_COMMAND} -E make_directory ${stubs}
  COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR}/proto
    --python_out=${stubs} --grpc_out=${stubs}
    --plugin=protoc-gen-grpc=${CITECAST_GRPC_PYTHON_PLUGIN} ${protos}
  DEPENDS ${protos})
add_custom_target(python_stubs ALL DEPENDS ${stubs}/citecast/v1/events_pb2.py)

foreach(name access api cli configuration deploy draft durability extended follow format http import learning limits
    examples operations page reference replica sources topics)
  add_test(NAME end_to_end.${name}
    COMMAND ${CITECAST_PYTHON} -B -m unittest --verbose ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(end_to_end.${name} PROPERTIES
    ENVIRONMENT "PYTHONPATH=${stubs};PROGRAM_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    SKIP_REGULAR_EXPRESSION "OK \\(skipped="
    TIMEOUT 600)
endforeach()

# The example must be compiled as the library was, sanitizers included.
set_property(TEST end_to_end.examples APPEND PROPERTY ENVIRONMENT
  "BUILD_DIR=${PROJECT_BINARY_DIR}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
  "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}" "LDFLAGS=${CMAKE_EXE_LINKER_FLAGS}")
