find_package(PNG REQUIRED)
triscope_test(render triscope_render PNG::PNG)
add_dependencies(test_render triscope)
