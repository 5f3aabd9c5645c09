triscope_layer(scene PUBLIC triscope_geometry PRIVATE PkgConfig::hwy)
