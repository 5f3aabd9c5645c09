triscope_test(learn triscope_ui)
target_compile_definitions(test_learn PRIVATE TRISCOPE_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(test_learn triscope)
