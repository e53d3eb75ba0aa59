find_package(fmt REQUIRED)

# Each may use only those before it.
foreach(app web server cli)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${app}/CMakeLists.txt)
    add_subdirectory(${app})
  endif()
endforeach()
