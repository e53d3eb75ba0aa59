cmake_minimum_required(VERSION 3.25)
project(siege-calc LANGUAGES CXX)

# Inside a project that builds battlecalc itself, the target is there already.
if(PROJECT_IS_TOP_LEVEL)
  find_package(battlecalc REQUIRED)
endif()

add_executable(siege-calc main.cpp siege.cpp)
target_link_libraries(siege-calc PRIVATE battlecalc::battlecalc)
