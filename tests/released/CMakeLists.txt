# Each file is one test to ctest, and needs only Node.
find_program(NODE node)
set(files)
if(NODE)
  file(GLOB files CONFIGURE_DEPENDS *.test.js)
endif()

foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME released.${name} COMMAND ${NODE} ${file})
  set_tests_properties(released.${name} PROPERTIES TIMEOUT 900
                       ENVIRONMENT RACETRACK_PROGRAM=$<TARGET_FILE:racetrack>)
endforeach()
