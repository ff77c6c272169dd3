find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

# The work is done in the library. Optimising the front ends hard would only slow the build.
# Not -O0, though: the linker would hand its unoptimised copies of std::string to the library too.
add_compile_options($<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)

# The JSON shapes of results, for every front end.
file(GLOB sources CONFIGURE_DEPENDS json/*.cpp)
add_library(racetrack_json STATIC ${sources})
target_include_directories(racetrack_json PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(racetrack_json PUBLIC racetrack_library PRIVATE nlohmann_json::nlohmann_json)

set(CMAKE_UNITY_BUILD OFF)
add_subdirectory(web)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(racetrack ${sources})
set_target_properties(racetrack PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(racetrack PRIVATE racetrack_json racetrack_web racetrack_pictures
                                        CLI11::CLI11 spdlog::spdlog fmt::fmt)
target_link_libraries(racetrack PRIVATE racetrack_companion TBB::tbb)
set_source_files_properties(cli/main.cpp PROPERTIES
                            COMPILE_DEFINITIONS RACETRACK_VERSION="${PROJECT_VERSION}")
