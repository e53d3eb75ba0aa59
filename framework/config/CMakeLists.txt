battlecalc_layer(config USES engine LIBRARIES fmt::fmt nlohmann_json::nlohmann_json INSTALLS load.hpp)
