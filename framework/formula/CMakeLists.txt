battlecalc_layer(formula USES engine LIBRARIES fmt::fmt taocpp::pegtl)
