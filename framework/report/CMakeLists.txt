battlecalc_layer(report USES analysis LIBRARIES fmt::fmt)
