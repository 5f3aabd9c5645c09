triscope_test(check triscope_ui)
add_dependencies(test_check triscope)
