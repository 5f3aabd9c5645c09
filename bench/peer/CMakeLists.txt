include(${PROJECT_SOURCE_DIR}/third_party/embree.cmake)
find_package(assimp REQUIRED)
triscope_benchmark(peer assimp::assimp embree TBB::tbb)
