# Another project that uses the library, in either of the two ways that docs/install.md gives.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
enable_testing()

if(BATTLECALC_URL)
  include(FetchContent)
  FetchContent_Declare(battlecalc GIT_REPOSITORY ${BATTLECALC_URL} GIT_TAG main)
  FetchContent_MakeAvailable(battlecalc)
else()
  find_package(battlecalc 0.1 REQUIRED)
endif()

add_executable(consumer library.cpp)
target_link_libraries(consumer PRIVATE battlecalc::battlecalc)
