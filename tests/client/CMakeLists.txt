citecast_test(client
  SOURCES client_test.cc retrier_test.cc
  DEPS citecast_client)

citecast_test(client_text
  SOURCES cli/csv_test.cc cli/terminal_test.cc
  DEPS citecast_formats citecast_terminal)

citecast_test(import
  SOURCES import/catalog_test.cc
  DEPS citecast_import)

citecast_test(tables
  SOURCES formats/dated_sink_test.cc formats/tables/plain_table_test.cc
    formats/tables/sources_test.cc formats/time_text_test.cc
  DEPS citecast_table_formats)

citecast_test(bibtex
  SOURCES formats/bibtex_test.cc
  DEPS citecast_bibtex)

citecast_test(formats
  SOURCES formats/files_test.cc formats/json/citecast_test.cc
    formats/json/sources_test.cc formats/json/splitter_test.cc
  DEPS citecast_formats)
