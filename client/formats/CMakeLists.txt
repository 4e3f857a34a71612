citecast_library(text_formats
  SOURCES json_lines_writer.cc line_reader.cc time_text.cc
  DEPS citecast_events)

add_subdirectory(tables)

citecast_library(formats
  SOURCES files.cc read.cc
  DEPS citecast_table_formats citecast_text_formats ICU::uc LibArchive::LibArchive
    LibXml2::LibXml2 simdjson::simdjson ZLIB::ZLIB)
