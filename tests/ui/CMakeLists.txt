triscope_test(ui triscope_ui)
