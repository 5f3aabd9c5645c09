triscope_layer(viewer PUBLIC triscope_io triscope_pick nlohmann_json::nlohmann_json
               $<TARGET_NAME_IF_EXISTS:triscope_explain> $<TARGET_NAME_IF_EXISTS:triscope_check>
               $<TARGET_NAME_IF_EXISTS:triscope_learn>)
