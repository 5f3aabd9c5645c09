triscope_test(scene triscope_scene)
