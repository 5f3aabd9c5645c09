add_library(any_input STATIC any_input.cpp viewer_input.cpp)
target_link_libraries(any_input PUBLIC test_support triscope_viewer)

option(TRISCOPE_FUZZ "Build a libFuzzer target for each parser; scripts/fuzz sets this up" OFF)
if(NOT TRISCOPE_FUZZ)
  return()
endif()

# Each folder of seeds is one target, fuzz_NAME.
file(GLOB parsers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds CONFIGURE_DEPENDS seeds/*)
foreach(parser IN LISTS parsers)
  add_executable(fuzz_${parser} fuzz_parser.cpp)
  target_compile_definitions(fuzz_${parser} PRIVATE TRISCOPE_FUZZ_PARSER="${parser}")
  target_link_libraries(fuzz_${parser} PRIVATE any_input -fsanitize=fuzzer)
endforeach()
