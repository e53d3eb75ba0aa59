battlecalc_layer(commands USES report LIBRARIES fmt::fmt nlohmann_json::nlohmann_json)
