battlecalc_layer(server USES commands web LIBRARIES fmt::fmt Boost::headers Threads::Threads)
