# Each file is one test to ctest. The API's need only Node; the page's also need what tools/test
# installs, and are left out without it.
find_program(NODE node)
find_program(CHROMIUM chromium)
set(files)
if(NODE)
  file(GLOB files CONFIGURE_DEPENDS *.test.js)
endif()
if(NODE AND CHROMIUM AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/playwright-core)
  file(GLOB browser_files CONFIGURE_DEPENDS *.browser.js)
else()
  message(STATUS "The browser tests are left out: tools/test installs what they need")
endif()

foreach(file IN LISTS files browser_files)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME web.${name} COMMAND ${NODE} ${file})
  set_tests_properties(web.${name} PROPERTIES TIMEOUT 900
                       ENVIRONMENT RACETRACK_PROGRAM=$<TARGET_FILE:racetrack>)
  if(file IN_LIST browser_files)
    # The longest tests start first, so that none is left to run alone at the end.
    set_tests_properties(web.${name} PROPERTIES LABELS browser COST 100)
  endif()
endforeach()
