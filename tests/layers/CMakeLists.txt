get_property(layers GLOBAL PROPERTY BATTLECALC_LAYERS)
set(rules)
foreach(layer IN LISTS layers)
  get_target_property(folders ${layer} BATTLECALC_FOLDERS)
  list(JOIN folders "," folders)
  list(APPEND rules ${folders})
endforeach()
add_test(NAME layers COMMAND ${CMAKE_COMMAND} "-DRULES=${rules}" -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
