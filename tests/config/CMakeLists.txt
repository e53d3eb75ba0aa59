battlecalc_tests(config battlecalc_rulesets libzip::zip nlohmann_json::nlohmann_json)
