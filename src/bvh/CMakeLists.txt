triscope_layer(bvh PUBLIC triscope_geometry PRIVATE PkgConfig::hwy)
# SSSE3 adds nothing that the traversal uses.
target_compile_definitions(triscope_bvh PUBLIC HWY_DISABLED_TARGETS=HWY_SSSE3)
