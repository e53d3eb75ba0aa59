battlecalc_tests(config battlecalc_rulesets libzip::zip)
