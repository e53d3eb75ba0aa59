battlecalc_layer(battle USES policy LIBRARIES fmt::fmt)
