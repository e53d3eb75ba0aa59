battlecalc_tests(limits test_shell)
