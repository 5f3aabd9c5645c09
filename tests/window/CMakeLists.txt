triscope_test(window triscope_pick triscope_io)
add_dependencies(test_window triscope)
# Mesa's GLX driver leaks, and is unloaded before LeakSanitizer could name it in a suppression.
set_tests_properties(window PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
