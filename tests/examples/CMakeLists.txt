# The example is a project of its own. Here it links this tree's layers, which need no installing.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/custom-ruleset custom-ruleset)
set_target_properties(siege-calc PROPERTIES
  LINK_LIBRARIES "battlecalc_cli;battlecalc_rulesets" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
battlecalc_compile_options(siege-calc)
target_compile_options(siege-calc PRIVATE -O0)

battlecalc_tests(examples test_shell)
add_dependencies(test_examples siege-calc)
# The tutorial runs it.
add_dependencies(test_docs siege-calc)
