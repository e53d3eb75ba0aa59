battlecalc_layer(engine USES ruleset LIBRARIES fmt::fmt INSTALLS run.hpp)
