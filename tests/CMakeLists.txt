find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One program a folder, so that a change relinks and reruns little.
function(racetrack_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  set(target ${folder}_tests)
  add_executable(${target} ${sources})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE RACETRACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test bodies are long and run once: optimising them hard costs more than it saves.
  target_compile_options(${target} PRIVATE $<IF:$<CONFIG:Sanitize>,-O0,-O1>)
  target_link_libraries(${target} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main rapidcheck fmt::fmt)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST TEST_PREFIX ${folder}. NO_PRETTY_VALUES)
endfunction()

racetrack_tests(api racetrack::racetrack)
add_executable(lap install/main.cpp)
target_link_libraries(lap PRIVATE racetrack::racetrack)

racetrack_tests(companion racetrack::companion)
racetrack_tests(examples racetrack::load racetrack::search)

racetrack_tests(track racetrack::track)

racetrack_tests(tracks racetrack::load racetrack::search)
racetrack_tests(formats racetrack::formats)
racetrack_tests(load racetrack::load racetrack::search)

racetrack_tests(draw racetrack::draw racetrack::load)

if(RACETRACK_TOOLS)
  racetrack_tests(cli racetrack::picture racetrack::load nlohmann_json::nlohmann_json)
  target_sources(cli_tests PRIVATE cli/program.cpp)
  target_compile_definitions(cli_tests PRIVATE RACETRACK_PROGRAM="$<TARGET_FILE:racetrack>")
  add_dependencies(cli_tests racetrack)
  add_test(NAME cli.Scripts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/scripts_test.sh)
  add_test(NAME cli.Corpus COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/corpus_test.sh $<TARGET_FILE:racetrack>)
  add_test(NAME cli.Docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/docs_test.sh $<TARGET_FILE:racetrack>)
  add_test(NAME cli.Links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/links_test.sh)
  add_subdirectory(web)

  # What the bench command does with runs that die, hang or lie: no real strategy would.
  racetrack_tests(comparison racetrack::search)
  set(cli ${PROJECT_SOURCE_DIR}/tools/cli)
  target_sources(comparison_tests PRIVATE ${cli}/bench/isolate.cpp ${cli}/bench/results.cpp
                                          ${cli}/wording.cpp)
  target_include_directories(comparison_tests PRIVATE ${PROJECT_SOURCE_DIR}/tools)
endif()
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PRIVATE RACETRACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test_support PRIVATE -O2 $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
target_link_libraries(test_support PUBLIC racetrack::load GTest::gtest PRIVATE Boost::headers rapidcheck)

racetrack_tests(rules test_support hwy::hwy)
racetrack_tests(search test_support racetrack::search hwy::hwy)
racetrack_tests(analysis test_support racetrack::analysis)
racetrack_tests(duel test_support racetrack::duel)
# The brute-force solver lives here, and visits every pair of states.
target_compile_options(duel_tests PRIVATE -O2)

racetrack_tests(source racetrack::source racetrack::render racetrack::search racetrack_opencv jpeg png)
find_package(JPEG REQUIRED)
racetrack_tests(photo test_support racetrack::picture racetrack::search racetrack_opencv JPEG::JPEG)
target_sources(photo_tests PRIVATE photo/camera.cpp photo/judge.cpp photo/sketch.cpp)
# The imitation photos are made pixel by pixel.
set_source_files_properties(photo/camera.cpp PROPERTIES COMPILE_OPTIONS -O2)

set(fuzz_sources fuzz/entry.cpp fuzz/targets.cpp ../tools/cli/bench/expectations.cpp)
racetrack_tests(fuzz racetrack::load racetrack::picture racetrack::companion)
target_sources(fuzz_tests PRIVATE ${fuzz_sources})
target_include_directories(fuzz_tests PRIVATE ../tools)
option(RACETRACK_FUZZER "Build the fuzzer, with the compiler and flags of tools/fuzz" OFF)
if(RACETRACK_FUZZER)
  # Of the picture library only the decoders, for the rest is slow to build.
  file(GLOB decoders ../solver/picture/image*.cpp)
  add_executable(fuzzer ${fuzz_sources} ${decoders})
  target_include_directories(fuzzer PRIVATE . ../tools
                             $<TARGET_PROPERTY:racetrack::picture,INCLUDE_DIRECTORIES>)
  target_link_libraries(fuzzer PRIVATE racetrack::load racetrack::companion fmt::fmt jpeg png exif stb)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
