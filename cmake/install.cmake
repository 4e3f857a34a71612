# Two components: `programs`, and `development` for those who write clients.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(CITECAST_BUILD_PROGRAMS)
  install(TARGETS citecast citecast-server COMPONENT programs)
  # Given a bare name, systemd finds the server under both /usr and /usr/local.
  install(CODE "
    file(READ [[${PROJECT_SOURCE_DIR}/deploy/systemd/citecast.service]] unit)
    string(REPLACE =/usr/bin/citecast =citecast unit \"\${unit}\")
    file(WRITE [[${PROJECT_BINARY_DIR}/citecast.service]] \"\${unit}\")"
    COMPONENT programs)
  # systemd looks in lib, whatever the directory for libraries is.
  install(FILES ${PROJECT_BINARY_DIR}/citecast.service
    DESTINATION lib/systemd/system COMPONENT programs)
  install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT programs)
  install(DIRECTORY docs TYPE DOC COMPONENT programs)
endif()

# A folder of our own, so that headers keep the paths that they have in the source.
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/citecast)
set(data_dir ${CMAKE_INSTALL_DATADIR}/citecast)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/citecast)

set_target_properties(citecast_client PROPERTIES EXPORT_NAME client)
set_target_properties(citecast_proto PROPERTIES EXPORT_NAME proto)
install(TARGETS citecast_client citecast_proto EXPORT citecast-targets
  COMPONENT development INCLUDES DESTINATION ${include_dir})
install(FILES client/bulk_writer.h client/client.h client/options.h
  DESTINATION ${include_dir}/client COMPONENT development)
install(DIRECTORY ${PROJECT_BINARY_DIR}/proto/generated/citecast
  DESTINATION ${include_dir} COMPONENT development FILES_MATCHING PATTERN *.h)
install(DIRECTORY proto/citecast DESTINATION ${data_dir}/proto COMPONENT development)
install(DIRECTORY client/examples DESTINATION ${data_dir} COMPONENT development)

write_basic_package_version_file(citecast-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT citecast-targets NAMESPACE citecast::
  DESTINATION ${package_dir} COMPONENT development)
install(FILES cmake/citecast-config.cmake ${PROJECT_BINARY_DIR}/citecast-config-version.cmake
  DESTINATION ${package_dir} COMPONENT development)
