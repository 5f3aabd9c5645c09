triscope_layer(bvh PUBLIC triscope_geometry PRIVATE PkgConfig::hwy)
