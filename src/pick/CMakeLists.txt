triscope_layer(pick PUBLIC triscope_bvh triscope_scene nlohmann_json::nlohmann_json)
