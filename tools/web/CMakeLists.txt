# cpp-httplib brings OpenSSL with it, and loading that would slow the start of every command. So it
# is linked to a module, which the program carries within itself and loads only to serve.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
add_library(racetrack_http MODULE transport/module.cpp)
target_include_directories(racetrack_http PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(racetrack_http PRIVATE PkgConfig::HTTPLIB Threads::Threads)
# It overrides parts of the library that change from version to version.
if(HTTPLIB_VERSION VERSION_GREATER_EQUAL 0.11.4 AND HTTPLIB_VERSION VERSION_LESS 0.12)
  target_compile_definitions(racetrack_http PRIVATE RACETRACK_BOUNDED_SERVER)
endif()

file(GLOB_RECURSE page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
file(GLOB tracks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tracks/*)
list(FILTER tracks EXCLUDE REGEX "\\.md$")
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded_files.cpp "-DPAGE=${page}" "-DTRACKS=${tracks}"
          -DMODULE=$<TARGET_FILE:racetrack_http> -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake racetrack_http ${page} ${tracks}
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp routes/*.cpp)
add_library(racetrack_web STATIC ${sources} transport/loader.cpp
                                 ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
target_link_libraries(racetrack_web PUBLIC racetrack_json racetrack_pictures
                                    PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
