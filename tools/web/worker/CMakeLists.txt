# The engine as WebAssembly, for tools/web/build-page.
set(native "companion|api|platform/(child|isolate|pages|threads)|engine/(bench|grade|learning|reports)")
solver_sources(library "." "${native}|(${with_image_libraries})/")
solver_sources(pictures "engine/pictures/|vision/(frame|image/(image|pnm|stb))" "$")
include(../embed.cmake)
embed_files("")

add_executable(engine embedded_files.cpp)
racetrack_sources(engine main.cpp ${library} ${pictures})
# The libraries come from Debian's headers alone, which rank after Emscripten's own.
target_compile_definitions(engine PRIVATE FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC
                                          BOOST_NO_CXX98_FUNCTION_BASE)
target_compile_options(engine PRIVATE -idirafter /usr/include -O2 -msimd128 -fwasm-exceptions
                                      -fexperimental-library)
foreach(file rules/segment_masks.cpp search/sweep/kernels.cpp)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/solver/${file} PROPERTIES COMPILE_OPTIONS
                              "-include;${CMAKE_CURRENT_SOURCE_DIR}/highway_shifts.hpp")
endforeach()
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/engine.dir/Unity/unity_vision_cxx.cxx
                            PROPERTIES COMPILE_DEFINITIONS "STB_IMAGE_IMPLEMENTATION;STB_IMAGE_WRITE_IMPLEMENTATION")
# Above -O1 the linker runs binaryen, and conda-forge's is too old for its Emscripten.
target_link_options(engine PRIVATE -O1 -fwasm-exceptions --no-entry
                    -sEXPORTED_FUNCTIONS=_room_for,_answer -sEXPORTED_RUNTIME_METHODS=HEAPU8
                    -sMODULARIZE -sEXPORT_NAME=startEngine -sENVIRONMENT=worker -sFILESYSTEM=0
                    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
