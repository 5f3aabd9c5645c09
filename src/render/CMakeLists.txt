include(${PROJECT_SOURCE_DIR}/third_party/glad.cmake)
find_package(PNG REQUIRED)
triscope_layer(render PUBLIC triscope_viewer glad PRIVATE PNG::PNG)
embed_folder(triscope_render shaders)
