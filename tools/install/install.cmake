# What `cmake --install` and `cpack` put where.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/racetrack)
install(TARGETS racetrack_library EXPORT racetrack-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES solver/api/racetrack.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/racetrack)
install(EXPORT racetrack-targets NAMESPACE racetrack:: DESTINATION ${cmake_folder})
write_basic_package_version_file(racetrack-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/racetrack-config.cmake
              ${PROJECT_BINARY_DIR}/racetrack-config-version.cmake DESTINATION ${cmake_folder})

if(RACETRACK_TOOLS)
  # The program looks for its tracks in ../share, so these two places are fixed.
  install(TARGETS racetrack DESTINATION bin)
  install(DIRECTORY tracks DESTINATION share/racetrack)
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/racetrack.bash RENAME racetrack
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "racetrack maintainers")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libhwy-dev, libtbb-dev")
set(CPACK_PACKAGE_DESCRIPTION "Finds optimal laps, solves two-car races and checks hand-drawn tracks.")
include(CPack)
