# Tests that drive the built program link this.
add_library(test_shell STATIC shell.cpp)
battlecalc_compile_options(test_shell)
target_compile_options(test_shell PRIVATE -O0)
target_compile_definitions(test_shell PRIVATE
  PROGRAM_FOLDER="$<TARGET_FILE_DIR:battlecalc>" PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(test_shell battlecalc)
