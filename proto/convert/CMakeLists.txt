citecast_library(convert
  SOURCES events.cc json.cc time.cc
  DEPS citecast_events citecast_proto)
