citecast_library(learning SOURCES settings.cc DEPS citecast_events)
