triscope_test(viewer triscope_viewer)
target_compile_definitions(test_viewer PRIVATE TRISCOPE_SOURCE="${PROJECT_SOURCE_DIR}")
