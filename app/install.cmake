# What `cmake --install` and the Debian package hold.
include(GNUInstallDirs)
set(desktop ${PROJECT_SOURCE_DIR}/assets/desktop)
set(manual ${PROJECT_BINARY_DIR}/triscope.1.gz)
add_custom_command(OUTPUT ${manual} DEPENDS triscope ${PROJECT_SOURCE_DIR}/scripts/manual-page
                   COMMAND ${PROJECT_SOURCE_DIR}/scripts/manual-page $<TARGET_FILE:triscope> ${manual})
add_custom_target(manual_page ALL DEPENDS ${manual})

install(TARGETS triscope)
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${desktop}/triscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${desktop}/triscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${desktop}/triscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${desktop}/triscope.bash RENAME triscope
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
set(doc ${CMAKE_INSTALL_DATADIR}/doc/triscope)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${doc})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright DESTINATION ${doc})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc}
        FILES_MATCHING PATTERN *.md PATTERN *.png)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME triscope)
set(CPACK_PACKAGE_CONTACT "The Triscope authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Inspect triangles, find mesh defects, see why a ray missed, and teach\nbarycentric coordinates, on any model that Assimp loads.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, where dpkg-shlibdeps cannot see it.
find_package(assimp REQUIRED)
get_target_property(assimp_library assimp::assimp LOCATION)
file(REAL_PATH ${assimp_library} assimp_library)
execute_process(COMMAND dpkg-query --search ${assimp_library} OUTPUT_VARIABLE owner ERROR_QUIET)
string(REGEX MATCH "^[^:]+" assimp_package "${owner}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${assimp_package}, libegl1, libgl1")
# The window falls back on it for Chinese and Japanese names.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-droid-fallback)
include(CPack)
