battlecalc_layer(config USES formula LIBRARIES fmt::fmt INSTALLS load.hpp)
