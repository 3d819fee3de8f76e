# Plugins for the tests to load: the example, and one that must be refused.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/plugin orbit)
framewalk_target(orbit)

add_library(outdated-plugin MODULE outdated.cpp)
target_link_libraries(outdated-plugin PRIVATE Framewalk::core)
framewalk_target(outdated-plugin)

foreach(tests core-tests app-tests)
    if(TARGET ${tests})
        add_dependencies(${tests} orbit outdated-plugin)
        target_compile_definitions(${tests} PRIVATE FRAMEWALK_ORBIT_PLUGIN="$<TARGET_FILE:orbit>"
            FRAMEWALK_OUTDATED_PLUGIN="$<TARGET_FILE:outdated-plugin>")
    endif()
endforeach()
