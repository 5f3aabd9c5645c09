# Damaged input, input past a limit, too little memory and failed writes, across the program.
triscope_test(failures any_input)
target_compile_definitions(test_failures PRIVATE TRISCOPE_SEEDS="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds")
add_dependencies(test_failures triscope)
