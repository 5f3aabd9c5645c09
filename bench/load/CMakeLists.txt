find_package(assimp REQUIRED)
triscope_benchmark(load triscope_io assimp::assimp)
