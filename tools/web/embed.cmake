# Included, this gives `embed_files`, whose rule writes embedded_files.cpp from the page's files and
# the bundled tracks. Run as a script, it is that rule.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_files page)
    file(GLOB tracks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tracks/*)
    list(FILTER tracks EXCLUDE REGEX "\\.md$")
    add_custom_command(
      OUTPUT embedded_files.cpp
      COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded_files.cpp "-DPAGE=${page}" "-DTRACKS=${tracks}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_FILE} ${page} ${tracks}
      VERBATIM)
  endfunction()
  return()
endif()

function(literal_of file result)
  file(READ ${file} hex HEX)
  file(SIZE ${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "{\"${escaped}\", ${size}}" PARENT_SCOPE)
endfunction()

function(write_folder function folder files)
  file(APPEND ${OUTPUT}.new "std::span<const EmbeddedFile> ${function}() {\n"
                            "    static constexpr EmbeddedFile files[]{\n")
  foreach(file IN LISTS files)
    get_filename_component(folder ${folder} ABSOLUTE)
    file(RELATIVE_PATH name ${folder} ${file})
    literal_of(${file} bytes)
    file(APPEND ${OUTPUT}.new "        {\"${name}\", ${bytes}},\n")
  endforeach()
  file(APPEND ${OUTPUT}.new "    };\n    return files;\n}\n")
endfunction()

file(WRITE ${OUTPUT}.new "#include \"tools/web/embedded.hpp\"\nnamespace racetrack::web {\n")
if(PAGE)
  write_folder(page_files ${CMAKE_CURRENT_LIST_DIR}/page "${PAGE}")
endif()
write_folder(bundled_tracks ${CMAKE_CURRENT_LIST_DIR}/../../tracks "${TRACKS}")
file(APPEND ${OUTPUT}.new "}\n")
file(RENAME ${OUTPUT}.new ${OUTPUT})
