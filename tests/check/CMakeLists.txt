triscope_test(check triscope_check)
add_dependencies(test_check triscope)
