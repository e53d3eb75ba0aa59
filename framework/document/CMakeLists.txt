battlecalc_layer(document LIBRARIES fmt::fmt INSTALLS errors.hpp)
