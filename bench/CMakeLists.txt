find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(racetrack_bench ${sources})
target_compile_definitions(racetrack_bench PRIVATE RACETRACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   RACETRACK_PROGRAM="${PROJECT_BINARY_DIR}/racetrack")
target_link_libraries(racetrack_bench PRIVATE benchmark::benchmark fmt::fmt racetrack_pictures)
set_target_properties(racetrack_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(TARGET racetrack)
  add_dependencies(racetrack_bench racetrack)
endif()
