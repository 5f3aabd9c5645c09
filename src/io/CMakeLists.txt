include(${PROJECT_SOURCE_DIR}/third_party/importers.cmake)
triscope_layer(io PUBLIC triscope_scene PRIVATE FastFloat::fast_float importer_libraries)
