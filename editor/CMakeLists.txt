add_library(framewalk-editor STATIC)
framewalk_target(framewalk-editor FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} PRECOMPILE <QtWidgets>)
set_target_properties(framewalk-editor PROPERTIES AUTOMOC ON)
target_link_libraries(framewalk-editor PUBLIC Framewalk::serialization Qt6::Widgets Qt6::OpenGLWidgets Qt6::Svg)

# With EGL, `framewalk render` needs no display.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_package(OpenGL COMPONENTS EGL)
    if(OpenGL_EGL_FOUND)
        target_link_libraries(framewalk-editor PRIVATE OpenGL::EGL)
        set_source_files_properties(render/gl_context.cpp PROPERTIES
            COMPILE_DEFINITIONS FRAMEWALK_HAS_EGL SKIP_PRECOMPILE_HEADERS ON)
    endif()
endif()

# Each is built in as :/<folder>/<file>.
foreach(folder icons shaders examples)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*)
    if(files)
        qt_add_resources(framewalk-editor ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
    endif()
endforeach()
