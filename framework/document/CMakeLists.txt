battlecalc_layer(document
  LIBRARIES fmt::fmt Boost::headers yaml-cpp::yaml-cpp Iconv::Iconv EXPAT::EXPAT csv::csv utf8proc::utf8proc
            libzip::zip rapidjson::rapidjson
  INSTALLS errors.hpp)
