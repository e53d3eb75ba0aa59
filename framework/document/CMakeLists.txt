battlecalc_layer(document
  LIBRARIES fmt::fmt Boost::headers yaml-cpp::yaml-cpp Iconv::Iconv EXPAT::EXPAT csv::csv utf8proc::utf8proc
  INSTALLS errors.hpp)
