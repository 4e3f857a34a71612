# citecast_fuzzer(NAME target...) makes NAME_fuzzer from NAME_fuzzer.cc. Outside
# scripts/fuzz it is only compiled, so that it stays whole and is linted.
function(citecast_fuzzer name)
  if(CITECAST_FUZZ)
    add_executable(${name}_fuzzer ${name}_fuzzer.cc)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cc)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN} citecast_options)
endfunction()

citecast_fuzzer(json citecast_formats)
citecast_fuzzer(tables citecast_table_formats)
citecast_fuzzer(bibtex citecast_bibtex)
