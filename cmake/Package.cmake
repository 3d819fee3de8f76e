# The Debian package, built by `./dev package`.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME framewalk)
set(CPACK_PACKAGE_CONTACT "Framewalk developers <framewalk@example.org>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "Build a 3D or 2D scene, play it, and step it by frame, phase or callback,
forwards and back, to see who spawned, enabled or deleted what. Includes the
command line tools, and the world library with its C++ headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Loaded at run time, where dpkg-shlibdeps cannot see them: the SVG icon engine, OpenGL and a font.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6svg6, libgl1, fontconfig")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, qt6-qpa-plugins")
# The headers need GLM.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglm-dev, cmake, qt6-wayland, bash-completion, godot3, godot3-server")

set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

string(TIMESTAMP release_date "%a, %d %b %Y 00:00:00 +0000" UTC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/debian/changelog.in ${generated}/changelog @ONLY)
execute_process(COMMAND ${CMAKE_COMMAND} -DFILE=${generated}/changelog -P ${CMAKE_CURRENT_LIST_DIR}/Gzip.cmake)
install(FILES ${generated}/changelog.gz DESTINATION ${share}/doc/framewalk)

include(CPack)
