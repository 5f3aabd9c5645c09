# Makes the current folder's sources the library triscope_NAME. Other arguments go to
# target_link_libraries.
function(triscope_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(triscope_${name} STATIC ${sources})
  target_include_directories(triscope_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(triscope_${name} ${ARGN})
  # Highway compiles a *_simd.cpp once a target by including it again, so it must stand alone.
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# A layer uses only those before it; scripts/lint checks that against this list.
set(layers base geometry bvh scene io pick explain check learn viewer render ui)
foreach(layer IN LISTS layers)
  add_subdirectory(${layer})
endforeach()
