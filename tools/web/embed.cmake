# Writes OUTPUT, which defines what embedded.hpp declares, from the files PAGE and TRACKS.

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
write_folder(page_files ${CMAKE_CURRENT_LIST_DIR}/page "${PAGE}")
write_folder(bundled_tracks ${CMAKE_CURRENT_LIST_DIR}/../../tracks "${TRACKS}")
file(APPEND ${OUTPUT}.new "}\n")
file(RENAME ${OUTPUT}.new ${OUTPUT})
