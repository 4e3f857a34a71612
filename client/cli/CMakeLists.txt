citecast_library(terminal
  SOURCES csv.cc progress_bar.cc table.cc terminal.cc time_plot.cc
  DEPS absl::status absl::str_format absl::strings absl::time simdjson::simdjson)

add_executable(citecast
  connect.cc convert.cc drift.cc edit.cc evaluate.cc flags.cc forecast.cc import.cc
  input.cc inspect.cc main.cc messages.cc model.cc rank.cc replacement_file.cc save.cc simulate.cc study.cc
  topic_names.cc topics.cc)
target_link_libraries(citecast PRIVATE
  citecast_client citecast_convert citecast_evaluation citecast_flags citecast_formats
  citecast_import citecast_insight citecast_options citecast_simulation citecast_terminal)
