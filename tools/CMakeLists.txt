find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

file(GLOB_RECURSE page CONFIGURE_DEPENDS web/page/*.html web/page/*.css web/page/*.js web/page/*.svg)
include(web/embed.cmake)
embed_files("${page}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp web/*.cpp)
list(FILTER sources EXCLUDE REGEX "/web/worker/")
add_executable(racetrack embedded_files.cpp)
racetrack_sources(racetrack ${sources})
set_target_properties(racetrack PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(racetrack PRIVATE RACETRACK_VERSION="${PROJECT_VERSION}")
# The work is done in the library. Optimising the front ends hard would only slow the build.
# Not -O0, though: the linker would hand its unoptimised copies of std::string to the library too.
target_compile_options(racetrack PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
target_link_libraries(racetrack PRIVATE racetrack_pictures racetrack_companion CLI11::CLI11
                                        spdlog::spdlog nlohmann_json::nlohmann_json PkgConfig::HTTPLIB)
