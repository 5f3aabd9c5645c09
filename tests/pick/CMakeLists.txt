triscope_test(pick triscope_pick)
add_dependencies(test_pick triscope)
