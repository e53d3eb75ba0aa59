battlecalc_layer(analysis USES config LIBRARIES fmt::fmt TBB::tbb)
