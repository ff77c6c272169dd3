# Which sources there are, and how they are compiled.

# Compiles each folder as one unit: parsing the same headers again for every file is most of a build.
function(racetrack_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    # Likewise, these folders take their subfolders along.
    if(path MATCHES "^solver/(check|io|vision)/")
      set(group ${CMAKE_MATCH_1})
    endif()
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
    # Highway includes these files again for each instruction set.
    if(path MATCHES "^solver/.*/(squares|segment_masks|kernels)\\.cpp$")
      set_source_files_properties(${file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()

    # Where little of a run is spent, less optimising shortens the build. An option on a source would
    # take it out of its unit, so it is set on the unit that CMake writes.
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx)
    if(path MATCHES "^solver/(engine|api|companion|draw/cairo)/" AND NOT group STREQUAL "learning")
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    elseif(path MATCHES "^solver/(io|check|vision|draw)/")
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
    endif()
  endforeach()
endfunction()

# Sets `result` to the sources whose paths below solver/ match `pattern`, and not `unless`.
function(solver_sources result pattern unless)
  set(solver ${PROJECT_SOURCE_DIR}/solver)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${solver} ${solver}/*.cpp)
  list(FILTER files INCLUDE REGEX "^(${pattern})")
  list(FILTER files EXCLUDE REGEX "^(${unless})")
  list(TRANSFORM files PREPEND ${solver}/)
  set(${result} ${files} PARENT_SCOPE)
endfunction()

set(with_image_libraries "io/xml|vision|draw/cairo|engine/pictures")
