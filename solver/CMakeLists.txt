# One library a folder. Each is reached through an include root of its own, which holds a link
# racetrack/<folder>, so a folder can include only the folders that it names under USES.
function(racetrack_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PUBLIC;PRIVATE")
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/racetrack)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${root}/racetrack/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(TRANSFORM arg_USES PREPEND racetrack::)

  add_library(racetrack_${name} STATIC ${sources})
  add_library(racetrack::${name} ALIAS racetrack_${name})
  target_compile_features(racetrack_${name} PUBLIC cxx_std_20)
  target_include_directories(racetrack_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_link_libraries(racetrack_${name} PUBLIC ${arg_USES} ${arg_PUBLIC}
                                          PRIVATE fmt::fmt ${arg_PRIVATE})
endfunction()

racetrack_module(companion)

racetrack_module(track)

racetrack_module(rules USES track PRIVATE Boost::headers hwy::hwy tsl::robin_map)

racetrack_module(formats USES track PRIVATE nlohmann_json::nlohmann_json)

racetrack_module(load USES formats rules)

racetrack_module(graph USES rules PUBLIC Boost::headers tsl::robin_map)

racetrack_module(search USES graph PRIVATE hwy::hwy TBB::tbb)

racetrack_module(duel USES search)

racetrack_module(analysis USES duel load)
# g++ 12 sees an overlap in std::string's own code, where Boost prints a long number.
target_compile_options(racetrack_analysis PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

racetrack_module(api USES analysis)

# What other projects link: one archive, and one header as <racetrack/racetrack.hpp>.
set(objects track rules formats load graph search duel analysis api)
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:racetrack_\\0>")
add_library(racetrack_library STATIC ${objects})
add_library(racetrack::racetrack ALIAS racetrack_library)
set_target_properties(racetrack_library PROPERTIES OUTPUT_NAME racetrack EXPORT_NAME racetrack
                                                   LINKER_LANGUAGE CXX)
set(public_root ${PROJECT_BINARY_DIR}/include/public)
file(MAKE_DIRECTORY ${public_root})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/api ${public_root}/racetrack SYMBOLIC)
target_include_directories(racetrack_library INTERFACE $<BUILD_INTERFACE:${public_root}>)
target_compile_features(racetrack_library INTERFACE cxx_std_20)
target_link_libraries(racetrack_library PRIVATE fmt::fmt hwy::hwy TBB::tbb)

# The rest serves the program, and needs the image libraries.
if(NOT (RACETRACK_TOOLS OR RACETRACK_TESTS OR RACETRACK_BENCH))
  return()
endif()

racetrack_module(draw USES rules)

# OpenCV's own CMake files come only with all of its modules, so two are looked for by hand.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE_LIBRARY opencv_core REQUIRED)
find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc REQUIRED)
add_library(racetrack_opencv INTERFACE)
target_include_directories(racetrack_opencv SYSTEM INTERFACE ${OPENCV_INCLUDE_DIR})
target_link_libraries(racetrack_opencv INTERFACE ${OPENCV_IMGPROC_LIBRARY} ${OPENCV_CORE_LIBRARY})
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_library(EXIF_LIBRARY exif REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
racetrack_module(picture USES formats PRIVATE racetrack_opencv Boost::headers JPEG::JPEG PNG::PNG
                                              ${EXIF_LIBRARY} ${STB_LIBRARY})

racetrack_module(source USES load picture draw)

find_path(CAIRO_INCLUDE_DIR cairo.h PATH_SUFFIXES cairo REQUIRED)
find_library(CAIRO_LIBRARY cairo REQUIRED)
racetrack_module(render USES draw PRIVATE ${CAIRO_LIBRARY})
target_include_directories(racetrack_render SYSTEM PRIVATE ${CAIRO_INCLUDE_DIR})
