cmake_minimum_required(VERSION 3.25)
project(battlecalc VERSION 0.3.0 DESCRIPTION "Who wins a fight, how fast and at what cost" LANGUAGES CXX)

option(BATTLECALC_TESTS "Build the tests" OFF)
option(BATTLECALC_BENCH "Build the benchmarks" OFF)
option(BATTLECALC_WEB "Build the web page, which needs Node.js" ${PROJECT_IS_TOP_LEVEL})
option(BATTLECALC_PYTHON "Offer the Python module, as setup.py asks" OFF)
option(BATTLECALC_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/libraries.cmake)
include(cmake/layer.cmake)
include(cmake/embed.cmake)

add_subdirectory(framework)
add_subdirectory(rulesets)
add_subdirectory(apps)
include(cmake/package.cmake)

# A release is built at -O2, but for the layers outside the engines' loops. With GCC 12, -O1 compiles these in
# three quarters of the time, and adds 20 ms to reading 15,000 units and 50 ms to a matrix of 40,000.
foreach(layer document ruleset config analysis report commands rulesets web server cli)
  target_compile_options(battlecalc_${layer} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
# The machine's loops go round only a few times, and a wide load has to wait for the narrow stores before it.
foreach(layer formula battle)
  target_compile_options(battlecalc_${layer} PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
endforeach()

# Unoptimised, a battle takes about 50 times as long, which is too slow even for tests.
foreach(layer chance model formula policy battle engine)
  target_compile_options(battlecalc_${layer} PRIVATE $<$<NOT:$<CONFIG:Release,Debug,RelWithDebInfo,MinSizeRel>>:-O1>)
endforeach()

if(BATTLECALC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BATTLECALC_BENCH)
  add_subdirectory(bench)
endif()
