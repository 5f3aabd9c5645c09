cmake_minimum_required(VERSION 3.25)
project(Triscope VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Mesh viewer with an exact, explainable triangle picker")

option(TRISCOPE_TESTS "Build the tests" OFF)
option(TRISCOPE_BENCHMARKS "Build the benchmarks, which link Embree and CGAL" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(third_party/dependencies.cmake)

# No fused multiply-add behind our back: every build must round, and so answer, alike. Nothing
# reads errno or the floating-point flags, which lets loops run in SIMD lanes.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                    -fno-math-errno -fno-trapping-math)

# GCC 12's block vectoriser drops the rounding of a double that goes to float and back.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

add_subdirectory(src)
add_subdirectory(app)
include(app/install.cmake)
if(TRISCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TRISCOPE_BENCHMARKS)
  add_subdirectory(bench)
endif()
