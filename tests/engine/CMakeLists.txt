find_package(hwy REQUIRED CONFIG)
battlecalc_tests(engine battlecalc_engine hwy::hwy)
