triscope_test(window triscope_pick triscope_io)
add_dependencies(test_window triscope)

if(CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  add_library(keep_libraries MODULE keep_libraries.c)
  add_dependencies(test_window keep_libraries)
  set_property(TEST window PROPERTY ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:keep_libraries>
                                                ASAN_OPTIONS=verify_asan_link_order=0)
endif()
