# A project of its own, because every library must be built with the fuzzer's instrumentation.
cmake_minimum_required(VERSION 3.25)
project(battlecalc_fuzz LANGUAGES CXX)

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS ${sanitizers} -fsanitize=fuzzer-no-link)
add_link_options(${sanitizers} -fsanitize=fuzzer)
set(CMAKE_UNITY_BUILD ON)
add_subdirectory(.. battlecalc EXCLUDE_FROM_ALL)

add_library(fuzz_targets STATIC targets.cpp)
target_include_directories(fuzz_targets PRIVATE ..)
target_link_libraries(fuzz_targets PUBLIC battlecalc_rulesets)
foreach(target formula scenario roster)
  add_executable(fuzz_${target} main.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE FUZZ_TARGET=${target})
  target_link_libraries(fuzz_${target} PRIVATE fuzz_targets)
endforeach()
