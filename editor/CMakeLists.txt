add_subdirectory(model)

add_library(framewalk-editor STATIC)
framewalk_target(framewalk-editor FOLDERS widgets shell panels window PRECOMPILE <QtWidgets>)
set_target_properties(framewalk-editor PROPERTIES AUTOMOC ON)
target_link_libraries(framewalk-editor PUBLIC framewalk-editor-model framewalk-render Qt6::Widgets Qt6::Svg)
framewalk_resources(framewalk-editor ${PROJECT_SOURCE_DIR}/resources/icons)

framewalk_unit(editor_shell shell window)
framewalk_unit(editor_debugger_panels
    panels/breakpoints panels/calls panels/input panels/log panels/pending panels/transport panels/why)
framewalk_unit(editor_file_panels panels/description panels/game panels/import panels/run_files
    panels/scene_files panels/undo)
framewalk_unit(editor_authoring_panels panels/prefabs panels/problems panels/script panels/stack)
