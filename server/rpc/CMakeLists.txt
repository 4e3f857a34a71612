citecast_library(rpc
  SOURCES admin_service.cc ingest_service.cc insight_service.cc
    ranking_service.cc reports.cc rpc_server.cc
  DEPS citecast_convert citecast_engine gRPC::grpc++_reflection)
