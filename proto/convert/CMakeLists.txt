citecast_library(convert
  SOURCES events.cc time.cc
  DEPS citecast_events citecast_proto)
