cmake_minimum_required(VERSION 3.22)
project(racetrack VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact solver and analyzer for the pencil-and-paper game Racetrack")

option(RACETRACK_TOOLS "Build the racetrack program" ${PROJECT_IS_TOP_LEVEL})
option(RACETRACK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(RACETRACK_BENCH "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(RACETRACK_PYTHON "Build the Python module, as pip does" OFF)
option(RACETRACK_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(ccache ccache NO_CACHE)
  if(ccache AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${ccache})
    if(RACETRACK_PYTHON)
      # pip builds each clone in a new folder, and only relative paths let those share the cache.
      list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR})
    endif()
  endif()
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# g++ 12 takes the payload of a tested std::optional for uninitialised, and sees overlaps in
# std::string's own code.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-restrict>"
                    $<$<BOOL:${RACETRACK_WERROR}>:-Werror>)
# A fused multiply-add rounds differently, and a seed or a file must give one track on every machine.
add_compile_options(-ffp-contract=off)

find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(tsl-robin-map REQUIRED)

include_directories(${PROJECT_SOURCE_DIR})
add_subdirectory(solver)
if(RACETRACK_TOOLS)
  add_subdirectory(tools)
endif()
if(RACETRACK_PYTHON)
  add_subdirectory(tools/python)
endif()
if(RACETRACK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(RACETRACK_BENCH)
  add_subdirectory(bench)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(tools/install/install.cmake)
endif()
