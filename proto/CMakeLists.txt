set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

set(names admin events ingest insight ranking topics)
list(TRANSFORM names REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/citecast/v1/\\1.proto"
  OUTPUT_VARIABLE protos)
foreach(name IN LISTS names)
  foreach(suffix pb.cc pb.h grpc.pb.cc grpc.pb.h)
    list(APPEND outputs ${generated}/citecast/v1/${name}.${suffix})
  endforeach()
endforeach()

add_custom_command(
  OUTPUT ${outputs}
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR}
    --cpp_out=${generated} --grpc_out=${generated}
    --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${protos}
  DEPENDS ${protos})

add_library(citecast_proto STATIC ${outputs})
target_include_directories(citecast_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
target_link_libraries(citecast_proto PUBLIC gRPC::grpc++ protobuf::libprotobuf)
add_library(citecast::proto ALIAS citecast_proto)

# Everything that generates headers, which the linter needs.
add_custom_target(citecast_generated DEPENDS citecast_proto)
