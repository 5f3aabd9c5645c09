triscope_test(bvh triscope_bvh PkgConfig::hwy)
