citecast_library(terminal
  SOURCES csv.cc progress_bar.cc table.cc terminal.cc time_plot.cc
  DEPS citecast_base absl::str_format absl::time)

add_executable(citecast
  connect.cc convert.cc draft.cc drift.cc edit.cc evaluate.cc failed_updates.cc flags.cc follow.cc
  forecast.cc import.cc input.cc inspect.cc main.cc messages.cc model.cc rank.cc
  ranking_text.cc save.cc signals.cc simulate.cc study.cc summary.cc topic_names.cc topics.cc
  whole_text.cc)
target_link_libraries(citecast PRIVATE
  citecast_bibtex citecast_client citecast_convert citecast_evaluation citecast_flags
  citecast_follow citecast_formats citecast_import citecast_insight citecast_options
  citecast_replacement_file citecast_simulation citecast_terminal)
