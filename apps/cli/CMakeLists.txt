battlecalc_layer(cli USES report LIBRARIES fmt::fmt INSTALLS command_line.hpp)
