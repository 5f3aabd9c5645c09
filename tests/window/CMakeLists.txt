triscope_test(window triscope_pick triscope_io)
add_dependencies(test_window triscope)
