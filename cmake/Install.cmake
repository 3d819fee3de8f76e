# What `cmake --install` copies. The installed tree can be moved as a whole.

include(CMakePackageConfigHelpers)

if(APPLE)
    set(origin @loader_path)
else()
    set(origin $ORIGIN)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Framewalk)
set_target_properties(framewalk-serialization PROPERTIES INSTALL_RPATH ${origin})
install(TARGETS framewalk-core framewalk-serialization EXPORT FramewalkTargets)
install(DIRECTORY include/framewalk TYPE INCLUDE)
install(EXPORT FramewalkTargets NAMESPACE Framewalk:: DESTINATION ${package_folder})
# A program written for an earlier release still builds, so asking for 0.1 also finds 0.2.
write_basic_package_version_file(FramewalkConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/FramewalkConfig.cmake ${PROJECT_BINARY_DIR}/FramewalkConfigVersion.cmake
    DESTINATION ${package_folder})

if(NOT FRAMEWALK_EDITOR)
    return()
endif()

file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(framewalk PROPERTIES INSTALL_RPATH ${origin}/${libraries})
install(TARGETS framewalk)

# The program describes itself, so these cannot fall behind it.
set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/framewalk.1.gz ${generated}/framewalk ${generated}/_framewalk ${generated}/scene.schema.json
    COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
    COMMAND framewalk help --format man -o ${generated}/framewalk.1
    COMMAND ${CMAKE_COMMAND} -DFILE=${generated}/framewalk.1 -P ${PROJECT_SOURCE_DIR}/cmake/Gzip.cmake
    COMMAND framewalk help --format bash -o ${generated}/framewalk
    COMMAND framewalk help --format zsh -o ${generated}/_framewalk
    COMMAND framewalk schema -o ${generated}/scene.schema.json
    DEPENDS framewalk
    COMMENT "Generating the manual page, shell completion and JSON Schema"
    VERBATIM)
add_custom_target(framewalk-installables ALL DEPENDS ${generated}/scene.schema.json)

set(share ${CMAKE_INSTALL_DATADIR})
install(FILES ${generated}/framewalk.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/framewalk DESTINATION ${share}/bash-completion/completions)
set(FRAMEWALK_ZSH_FOLDER vendor-completions CACHE STRING "Where zsh looks, below share/zsh; outside Debian, site-functions")
install(FILES ${generated}/_framewalk DESTINATION ${share}/zsh/${FRAMEWALK_ZSH_FOLDER})
install(FILES ${generated}/scene.schema.json DESTINATION ${share}/framewalk)
install(DIRECTORY resources/examples resources/lua DESTINATION ${share}/framewalk)
install(FILES resources/desktop/framewalk.desktop DESTINATION ${share}/applications)
install(FILES resources/desktop/framewalk.xml DESTINATION ${share}/mime/packages)
install(FILES resources/icons/framewalk.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(DIRECTORY docs DESTINATION ${share}/doc/framewalk)
install(FILES README.md CHANGELOG.md DESTINATION ${share}/doc/framewalk)
install(FILES LICENSE DESTINATION ${share}/doc/framewalk RENAME copyright)

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    include(cmake/Package.cmake)
endif()
