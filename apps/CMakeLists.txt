# Each may use only those before it.
add_subdirectory(web)
add_subdirectory(server)
add_subdirectory(cli)
if(BATTLECALC_PYTHON)
  add_subdirectory(python)
endif()
