battlecalc_layer(ruleset USES battle LIBRARIES fmt::fmt Boost::headers INSTALLS ruleset.hpp registry.hpp roster.hpp planner.hpp)
