# tools/check-layout holds the order of the folders.
solver_sources(sources "." "companion|engine/browser|(${with_image_libraries})/")
solver_sources(companion "companion" "$")
solver_sources(pictures "(${with_image_libraries})/" "$")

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
