triscope_test(render triscope_render)
