triscope_test(base)
