find_package(GTest REQUIRED)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC triscope_scene GTest::gmock GTest::gtest_main PkgConfig::gmp)

# Makes the current folder's sources the test program test_NAME. Arguments after the name are
# libraries to link. TRISCOPE_PROGRAM is the path of the built program.
function(triscope_test name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
  target_compile_definitions(test_${name} PRIVATE TRISCOPE_PROGRAM="$<TARGET_FILE:triscope>")
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  # GCC 12's sanitizer can misjudge where a loaded library's thread-local block is, and its leak
  # check then crashes. Leaks are still looked for without this hook.
  set_property(TEST ${name} PROPERTY ENVIRONMENT_MODIFICATION
                                     ASAN_OPTIONS=path_list_append:intercept_tls_get_addr=0)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
