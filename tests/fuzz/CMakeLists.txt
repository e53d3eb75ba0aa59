battlecalc_tests(fuzz battlecalc_rulesets)
target_sources(test_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/fuzz/targets.cpp)
target_include_directories(test_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
