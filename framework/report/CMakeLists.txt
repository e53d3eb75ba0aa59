battlecalc_layer(report USES analysis
  LIBRARIES fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> csv::csv utf8proc::utf8proc)
