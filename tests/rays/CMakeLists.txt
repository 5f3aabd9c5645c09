triscope_test(rays triscope_ui triscope_render)
add_dependencies(test_rays triscope)
