# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/install)

# Compresses `input` to `output` reproducibly, and installs that in `destination`.
function(install_compressed input output destination)
  add_custom_command(OUTPUT ${output} COMMAND gzip --best --no-name < ${input} > ${output}
                     DEPENDS ${input} VERBATIM)
  target_sources(installable PRIVATE ${PROJECT_BINARY_DIR}/${output})
  install(FILES ${PROJECT_BINARY_DIR}/${output} DESTINATION ${destination})
endfunction()

add_custom_target(installable ALL DEPENDS fewest libfewest)

# The program. It prints its own bash completion, and the commands and options of its manual page.
add_custom_command(
  OUTPUT fewest.1
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:fewest> -DTEMPLATE=${templates}/fewest.1.in
          -DOUTPUT=fewest.1 -DVERSION=${PROJECT_VERSION} -P ${templates}/manual.cmake
  DEPENDS fewest ${templates}/fewest.1.in ${templates}/manual.cmake
  VERBATIM)
add_custom_command(OUTPUT fewest.bash COMMAND fewest completion > fewest.bash DEPENDS fewest
                   VERBATIM)
target_sources(installable PRIVATE ${PROJECT_BINARY_DIR}/fewest.bash)
install(TARGETS fewest)
install(FILES ${PROJECT_BINARY_DIR}/fewest.bash RENAME fewest
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_compressed(${PROJECT_BINARY_DIR}/fewest.1 fewest.1.gz ${CMAKE_INSTALL_MANDIR}/man1)
install_compressed(${PROJECT_SOURCE_DIR}/CHANGELOG.md NEWS.gz ${CMAKE_INSTALL_DOCDIR})
install(FILES deploy/fewest.service DESTINATION lib/systemd/system)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# The library. The CMake package and the pkg-config file are relocatable.
set_target_properties(libfewest PROPERTIES EXPORT_NAME fewest PUBLIC_HEADER solver/fewest.h)
install(TARGETS libfewest EXPORT fewest-config INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/fewest)
write_basic_package_version_file(fewest-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT fewest-config NAMESPACE fewest:: DESTINATION ${package_directory})
install(FILES ${PROJECT_BINARY_DIR}/fewest-config-version.cmake DESTINATION ${package_directory})

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${templates}/fewest.pc.in fewest.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fewest.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The Debian package. Debian requires an address, and the project has none: set your own.
set(CPACK_PACKAGE_CONTACT "The fewest authors <fewest@example.org>" CACHE STRING
    "The maintainer of the Debian package")
file(TIMESTAMP ${PROJECT_SOURCE_DIR}/CHANGELOG.md release_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(${templates}/changelog.in changelog @ONLY)
install_compressed(${PROJECT_BINARY_DIR}/changelog changelog.gz ${CMAKE_INSTALL_DOCDIR})
install(FILES ${templates}/lintian-overrides DESTINATION ${CMAKE_INSTALL_DATADIR}/lintian/overrides
        RENAME fewest)
# CPack keeps the modes of control files, which a checkout's umask would otherwise decide.
file(COPY ${templates}/postinst ${templates}/prerm DESTINATION control
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                      WORLD_EXECUTE)
configure_file(${templates}/triggers control/triggers COPYONLY NO_SOURCE_PERMISSIONS)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA postinst prerm triggers)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_BINARY_DIR}/control/)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "exact solver for Montana, Gap and the ship triangle")
set(CPACK_PACKAGE_DESCRIPTION
    "fewest finds the provably fewest moves for three puzzles, gives hints,
reviews games and generates boards. The package holds the HTTP service and
command line, a systemd unit, and the C library with its header.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
