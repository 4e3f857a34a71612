citecast_library(formats
  SOURCES json_lines_reader.cc json_lines_writer.cc line_reader.cc time_text.cc
  DEPS citecast_events simdjson::simdjson ZLIB::ZLIB)
