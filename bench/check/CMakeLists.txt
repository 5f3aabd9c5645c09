set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR "unused")
find_package(CGAL REQUIRED QUIET)
triscope_benchmark(check triscope_check triscope_io CGAL::CGAL TBB::tbb TBB::tbbmalloc)
# CGAL is slow to compile, so its one file stands alone.
set_source_files_properties(cgal_peer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS CGAL_LINKED_WITH_TBB COMPILE_OPTIONS -w)
