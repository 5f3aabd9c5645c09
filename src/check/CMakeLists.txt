triscope_layer(check PUBLIC triscope_pick PRIVATE TBB::tbb)
