find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC)
racetrack_sources(test_support ${sources})
target_compile_definitions(test_support PUBLIC RACETRACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test_support PRIVATE -O2)
target_link_libraries(test_support PUBLIC racetrack_library GTest::gmock rapidcheck fmt::fmt hwy::hwy)

# One program a folder, so that a change relinks and reruns little.
function(racetrack_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(target ${folder}_tests)
  add_executable(${target})
  racetrack_sources(${target} ${sources})
  # Test bodies are long and run once: optimising them hard costs more than it saves.
  target_compile_options(${target} PRIVATE $<IF:$<CONFIG:Sanitize>,-O0,-O1>)
  target_link_libraries(${target} PRIVATE ${ARGN} test_support GTest::gtest_main)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST TEST_PREFIX ${folder}. NO_PRETTY_VALUES)
endfunction()

foreach(folder api track rules io search race check draw)
  racetrack_tests(${folder})
endforeach()
# The brute-force solver visits every pair of states, and imitation photos are made pixel by pixel.
target_compile_options(race_tests PRIVATE -O2)
racetrack_tests(vision racetrack_pictures)
set_source_files_properties(vision/camera.cpp PROPERTIES COMPILE_OPTIONS -O2)
racetrack_tests(companion racetrack_companion)

add_executable(lap install/main.cpp)
target_link_libraries(lap PRIVATE racetrack::racetrack)

if(RACETRACK_TOOLS)
  racetrack_tests(cli racetrack_pictures)
  target_compile_definitions(cli_tests PRIVATE RACETRACK_PROGRAM="$<TARGET_FILE:racetrack>")
  add_dependencies(cli_tests racetrack)
  add_test(NAME cli.Scripts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/scripts_test.sh)
  add_test(NAME cli.Corpus COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/corpus_test.sh $<TARGET_FILE:racetrack>)
  add_test(NAME cli.Docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/docs_test.sh $<TARGET_FILE:racetrack>)
  add_test(NAME cli.Links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/links_test.sh)
  add_subdirectory(web)

  # What the bench command does with runs that die, hang or lie: no real strategy would.
  racetrack_tests(comparison)
  set(cli ${PROJECT_SOURCE_DIR}/tools/cli)
  target_sources(comparison_tests PRIVATE ${cli}/bench/isolate.cpp ${cli}/bench/results.cpp)
endif()

racetrack_tests(fuzz racetrack_pictures racetrack_companion)
target_sources(fuzz_tests PRIVATE ../tools/cli/bench/expectations.cpp)
option(RACETRACK_FUZZER "Build the fuzzer, with the compiler and flags of tools/fuzz" OFF)
if(RACETRACK_FUZZER)
  add_executable(fuzzer fuzz/entry.cpp fuzz/targets.cpp ../tools/cli/bench/expectations.cpp)
  target_link_libraries(fuzzer PRIVATE racetrack_pictures racetrack_companion)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
