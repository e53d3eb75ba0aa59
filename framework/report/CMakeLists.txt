find_package(nlohmann_json REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

battlecalc_layer(report USES analysis
  LIBRARIES fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${CSV_LIBRARY} ${UTF8PROC_LIBRARY})
