citecast_library(text_formats
  SOURCES json_lines_writer.cc line_reader.cc dated_sink.cc time_text.cc
  DEPS citecast_events)

add_subdirectory(tables)

citecast_library(formats
  SOURCES files.cc read.cc unpack.cc json/citecast.cc json/crossref.cc json/inspire.cc
    json/openalex.cc json/plain_text.cc json/read_json.cc json/semantic_scholar.cc
    json/source.cc json/splitter.cc json/text_window.cc
  DEPS citecast_table_formats citecast_text_formats ICU::uc LibArchive::LibArchive
    LibXml2::LibXml2 simdjson::simdjson ZLIB::ZLIB)
