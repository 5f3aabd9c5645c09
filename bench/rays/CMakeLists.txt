include(${PROJECT_SOURCE_DIR}/third_party/embree.cmake)
triscope_benchmark(rays triscope_io triscope_pick embree CLI11::CLI11 PkgConfig::hwy)
