triscope_layer(explain PUBLIC triscope_pick PRIVATE PkgConfig::hwy)
