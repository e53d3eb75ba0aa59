if(BATTLECALC_WEB)
  add_test(NAME web COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:battlecalc>)
  set_tests_properties(web PROPERTIES LABELS browser TIMEOUT 1500 COST 100)
endif()
