triscope_test(rays triscope_ui triscope_render)
