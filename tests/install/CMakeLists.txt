# A user's project. It takes racetrack from a git URL if it is given one, or else as installed.
cmake_minimum_required(VERSION 3.22)
project(lap LANGUAGES CXX)

if(RACETRACK_URL)
  include(FetchContent)
  FetchContent_Declare(racetrack GIT_REPOSITORY ${RACETRACK_URL} GIT_TAG ${RACETRACK_TAG})
  FetchContent_MakeAvailable(racetrack)
else()
  find_package(racetrack 0.1 REQUIRED)
endif()

add_executable(lap main.cpp)
target_link_libraries(lap PRIVATE racetrack::racetrack)
