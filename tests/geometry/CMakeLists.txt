triscope_test(geometry)
