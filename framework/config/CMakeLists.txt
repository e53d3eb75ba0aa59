battlecalc_layer(config USES formula LIBRARIES fmt::fmt nlohmann_json::nlohmann_json INSTALLS load.hpp)
