triscope_benchmark(process triscope_io triscope_pick CLI11::CLI11)
target_compile_definitions(bench_process PRIVATE TRISCOPE_PROGRAM="$<TARGET_FILE:triscope>"
                           PEER_PROGRAM="$<TARGET_FILE:bench_peer>")
add_dependencies(bench_process triscope bench_peer)
