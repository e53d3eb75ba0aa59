battlecalc_layer(ruleset USES policy LIBRARIES fmt::fmt INSTALLS ruleset.hpp registry.hpp roster.hpp planner.hpp)
