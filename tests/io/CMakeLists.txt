find_package(assimp REQUIRED)
triscope_test(io triscope_io assimp::assimp nlohmann_json::nlohmann_json)
# The tests make their inputs with the encoders of the libraries that decode them.
target_link_libraries(test_io PRIVATE importer_libraries)
target_compile_definitions(test_io PRIVATE TRISCOPE_SEEDS="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds")
add_dependencies(test_io triscope)
