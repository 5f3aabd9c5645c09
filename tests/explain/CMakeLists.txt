triscope_test(explain triscope_explain PkgConfig::hwy)
add_dependencies(test_explain triscope)
