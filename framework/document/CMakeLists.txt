find_package(Boost REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(EXPAT REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

battlecalc_layer(document
  LIBRARIES fmt::fmt Boost::headers yaml-cpp EXPAT::EXPAT ${CSV_LIBRARY} ${UTF8PROC_LIBRARY}
  INSTALLS errors.hpp)
