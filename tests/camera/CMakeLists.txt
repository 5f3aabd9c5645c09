triscope_test(camera triscope_pick)
