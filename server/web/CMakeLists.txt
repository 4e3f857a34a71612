file(GLOB assets CONFIGURE_DEPENDS *.css *.html *.js *.svg)
list(APPEND assets ${CHART_JS})
add_custom_command(
  OUTPUT assets.cc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DOUTPUT=assets.cc
    -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${assets}
  VERBATIM)
citecast_library(web SOURCES ${CMAKE_CURRENT_BINARY_DIR}/assets.cc)
