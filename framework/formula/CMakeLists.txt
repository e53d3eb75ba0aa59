battlecalc_layer(formula USES model LIBRARIES fmt::fmt taocpp::pegtl)
