citecast_internal_proto(rpc_proto raw_request.proto)

citecast_library(rpc
  SOURCES admin_service.cc ingest_service.cc insight_service.cc
    ranking_service.cc reports.cc rpc_server.cc services.cc topic_reports.cc
  DEPS citecast_access citecast_bibtex citecast_ingest citecast_insight citecast_rpc_proto
    gRPC::grpc++_reflection)
