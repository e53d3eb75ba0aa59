find_package(benchmark REQUIRED)

# The baseline gets every help from the compiler, though the program that users get cannot.
add_library(plain_loops STATIC baseline/plain_loops.cpp baseline/plain_battles.cpp baseline/plain_pig.cpp)
battlecalc_compile_options(plain_loops)
target_compile_options(plain_loops PRIVATE -O3 -march=native -ffp-contract=fast)
target_link_libraries(plain_loops PUBLIC battlecalc_model)

add_executable(empty_program baseline/empty.cpp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(battlecalc_bench ${sources})
battlecalc_compile_options(battlecalc_bench)
target_compile_definitions(battlecalc_bench PRIVATE
  BATTLECALC_PROGRAM="$<TARGET_FILE:battlecalc>" EMPTY_PROGRAM="$<TARGET_FILE:empty_program>")
target_link_libraries(battlecalc_bench PRIVATE
  plain_loops battlecalc_report battlecalc_rulesets benchmark::benchmark fmt::fmt)
add_dependencies(battlecalc_bench battlecalc empty_program)
