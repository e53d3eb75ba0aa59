find_package(GTest QUIET)
battlecalc_fetch(GTest::gmock_main googletest https://github.com/google/googletest.git v1.17.0
  INCLUDES googletest googletest/include googlemock googlemock/include
  SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc)
find_package(rapidcheck REQUIRED)

# Makes the current folder's sources the program test_NAME. The other arguments are its libraries.
function(battlecalc_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  battlecalc_compile_options(test_${name})
  # Optimising the tests themselves would cost far more time than it saves.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE GTest::gmock_main rapidcheck fmt::fmt ${ARGN})
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" LABELS unit)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
