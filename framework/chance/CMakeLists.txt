battlecalc_layer(chance USES document LIBRARIES fmt::fmt INSTALLS probability.hpp distribution.hpp dice.hpp)
