battlecalc_tests(docs test_shell)
