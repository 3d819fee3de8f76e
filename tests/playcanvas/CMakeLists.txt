# The tests are in the package. They run in a project of their own, which gets the package from `npm pack`.
set(package ${PROJECT_SOURCE_DIR}/adapters/playcanvas)
add_test(NAME PlayCanvas.InstallsFromItsArchive COMMAND node ${package}/test/install.js ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(PlayCanvas.InstallsFromItsArchive PROPERTIES
    LABELS playcanvas TIMEOUT 300 FIXTURES_SETUP playcanvas)

set(project "${CMAKE_CURRENT_BINARY_DIR}/my gäme")
file(MAKE_DIRECTORY ${project})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${package}/test ${package}/test/*.test.js)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME PlayCanvas.${name} COMMAND node --test test/${file} WORKING_DIRECTORY ${project})
    set_tests_properties(PlayCanvas.${name} PROPERTIES
        LABELS playcanvas TIMEOUT 300 FIXTURES_REQUIRED playcanvas ENVIRONMENT FRAMEWALK=$<TARGET_FILE:framewalk>)
endforeach()
