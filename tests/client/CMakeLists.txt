citecast_test(client
  SOURCES client_test.cc retrier_test.cc
  DEPS citecast_client)

citecast_test(client_text
  SOURCES cli/csv_test.cc cli/terminal_test.cc formats/json_lines_test.cc
    formats/time_text_test.cc
  DEPS citecast_formats citecast_terminal)
