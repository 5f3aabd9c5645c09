triscope_layer(viewer PUBLIC triscope_io triscope_pick triscope_explain triscope_check triscope_learn
               nlohmann_json::nlohmann_json)
