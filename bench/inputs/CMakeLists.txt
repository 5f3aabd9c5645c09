triscope_benchmark(inputs triscope_io nlohmann_json::nlohmann_json)
