citecast_library(table_formats
  SOURCES cells.cc columns.cc edge_list.cc id_cell.cc open_citations.cc
    plain_table.cc read_tables.cc row_reader.cc scopus.cc web_of_science.cc
  DEPS citecast_text_formats simdjson::simdjson ${CSV_LIBRARY})
