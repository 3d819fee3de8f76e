add_executable(framewalk)
framewalk_target(framewalk FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} PRECOMPILE <QtCore>)
target_compile_definitions(framewalk PRIVATE FRAMEWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(framewalk PRIVATE framewalk-editor)
