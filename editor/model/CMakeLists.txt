# The editor's state. It links no widgets, so none can be included here.
add_library(framewalk-editor-model STATIC)
framewalk_target(framewalk-editor-model ONE_UNIT FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} PRECOMPILE <QtGui>)
set_target_properties(framewalk-editor-model PROPERTIES AUTOMOC ON)
target_link_libraries(framewalk-editor-model PUBLIC Framewalk::serialization Qt6::Gui Qt6::Network)
framewalk_resources(framewalk-editor-model ${PROJECT_SOURCE_DIR}/resources/examples)
framewalk_resources(framewalk-editor-model ${PROJECT_SOURCE_DIR}/resources/lua)
framewalk_resources(framewalk-editor-model ${PROJECT_SOURCE_DIR}/resources/templates)
framewalk_resources(framewalk-editor-model ${PROJECT_SOURCE_DIR}/adapters/godot)
