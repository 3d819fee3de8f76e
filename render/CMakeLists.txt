# Turns a draw list into pixels. It uses no widgets, so that a program without the editor can link it.
add_library(framewalk-render STATIC)
framewalk_target(framewalk-render FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} PRECOMPILE <QtGui>)
target_link_libraries(framewalk-render PUBLIC Framewalk::core Qt6::Gui Qt6::OpenGL)

# With EGL, `framewalk render` needs no display.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_package(OpenGL COMPONENTS EGL)
    if(OpenGL_EGL_FOUND)
        target_link_libraries(framewalk-render PRIVATE OpenGL::EGL)
        set_source_files_properties(gl_context.cpp PROPERTIES
            COMPILE_DEFINITIONS FRAMEWALK_HAS_EGL SKIP_PRECOMPILE_HEADERS ON)
    endif()
endif()

framewalk_resources(framewalk-render ${CMAKE_CURRENT_SOURCE_DIR}/shaders)
