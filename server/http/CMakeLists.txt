citecast_library(http
  SOURCES exchange.cc gauges.cc http_server.cc json_api.cc json_request.cc json_response.cc
    listener.cc local_call.cc probe.cc site_checks.cc
  DEPS citecast_rpc citecast_text_formats citecast_web CURL::libcurl PkgConfig::microhttpd)
