battlecalc_layer(ruleset USES battle LIBRARIES fmt::fmt Boost::headers nlohmann_json::nlohmann_json INSTALLS ruleset.hpp registry.hpp roster.hpp planner.hpp)
