# Compiles each folder as one unit: parsing the same headers again for every file is most of a build.
function(racetrack_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    # Likewise, these folders take their subfolders along.
    if(file MATCHES "^(check|io|vision)/")
      set(group ${CMAKE_MATCH_1})
    endif()
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})

    # Where little of a run is spent, less optimising shortens the build. An option on a source would
    # take it out of its unit, so it is set on the unit that CMake writes.
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx)
    if(file MATCHES "^(engine|api|companion|draw/cairo)/" AND NOT group STREQUAL "learning")
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    elseif(file MATCHES "^(io|check|vision|draw)/")
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
    endif()
  endforeach()
endfunction()

# tools/check-layout holds the order of the folders.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
set(companion ${sources})
set(pictures ${sources})
set(with_image_libraries "^(io/xml|vision|draw/cairo|engine/pictures)/")
list(FILTER companion INCLUDE REGEX "^companion/")
list(FILTER pictures INCLUDE REGEX ${with_image_libraries})
list(FILTER sources EXCLUDE REGEX "^companion/|${with_image_libraries}")

# What other projects link: one archive, and one header as <racetrack/racetrack.hpp>.
add_library(racetrack_library STATIC)
racetrack_sources(racetrack_library ${sources})
add_library(racetrack::racetrack ALIAS racetrack_library)
set_target_properties(racetrack_library PROPERTIES OUTPUT_NAME racetrack EXPORT_NAME racetrack)
configure_file(api/racetrack.hpp ${PROJECT_BINARY_DIR}/include/racetrack/racetrack.hpp COPYONLY)
target_include_directories(racetrack_library INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_compile_features(racetrack_library INTERFACE cxx_std_20)
target_link_libraries(racetrack_library PRIVATE fmt::fmt hwy::hwy TBB::tbb
                      "$<BUILD_INTERFACE:Boost::headers;nlohmann_json::nlohmann_json;tsl::robin_map>")
# Highway includes these files again for each instruction set.
set_source_files_properties(race/squares.cpp rules/segment_masks.cpp search/sweep/kernels.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The rest serves the program, and needs the libraries for images and XML.
if(NOT (RACETRACK_TOOLS OR RACETRACK_TESTS OR RACETRACK_BENCH OR RACETRACK_PYTHON))
  return()
endif()

add_library(racetrack_companion STATIC)
racetrack_sources(racetrack_companion ${companion})
target_link_libraries(racetrack_companion PRIVATE fmt::fmt)

# OpenCV's own CMake files come only with all of its modules, so two are looked for by hand.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE_LIBRARY opencv_core REQUIRED)
find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_library(EXIF_LIBRARY exif REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_path(CAIRO_INCLUDE_DIR cairo.h PATH_SUFFIXES cairo REQUIRED)
find_library(CAIRO_LIBRARY cairo REQUIRED)
add_library(racetrack_pictures STATIC)
racetrack_sources(racetrack_pictures ${pictures})
target_include_directories(racetrack_pictures SYSTEM PUBLIC ${OPENCV_INCLUDE_DIR} ${CAIRO_INCLUDE_DIR})
target_link_libraries(racetrack_pictures PUBLIC racetrack_library fmt::fmt
                      ${OPENCV_IMGPROC_LIBRARY} ${OPENCV_CORE_LIBRARY} JPEG::JPEG PNG::PNG
                      ${EXIF_LIBRARY} ${STB_LIBRARY} ${CAIRO_LIBRARY} pugixml::pugixml)
