find_package(Boost REQUIRED CONFIG)
find_package(Threads REQUIRED)

battlecalc_layer(server USES commands web LIBRARIES fmt::fmt Boost::headers Threads::Threads)
