find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
include(GoogleTest)

# framewalk_tests(<name> FOLDERS <folder>... [LIBRARIES <library>...] [PRECOMPILE <header>...]
#                 [LAUNCHER <command>...]) makes <name>-tests.
set(property_tests "seed=1")
if(FRAMEWALK_SANITIZE) # Each case takes ten times as long there.
    string(APPEND property_tests " max_success=40")
endif()

function(framewalk_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES;PRECOMPILE;LAUNCHER")
    set(target ${name}-tests)
    add_executable(${target})
    framewalk_target(${target} ONE_UNIT FOLDERS ${arg_FOLDERS} PRECOMPILE <gmock/gmock.h> ${arg_PRECOMPILE})
    target_link_libraries(${target} PRIVATE test-support GTest::gmock ${arg_LIBRARIES})
    # Optimising the tests' own code would double the build's time and test nothing more.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    set_target_properties(${target} PROPERTIES CROSSCOMPILING_EMULATOR "${arg_LAUNCHER}")
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
        PROPERTIES LABELS ${name} TIMEOUT 300 ENVIRONMENT "RC_PARAMS=${property_tests}")
endfunction()

add_library(test-support STATIC)
framewalk_target(test-support FOLDERS support PRECOMPILE <gmock/gmock.h> <rapidcheck.h>)
target_link_libraries(test-support PUBLIC Framewalk::serialization GTest::gmock rapidcheck nlohmann_json::nlohmann_json)
target_compile_options(test-support PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_compile_definitions(test-support PRIVATE FRAMEWALK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

framewalk_tests(core FOLDERS core LIBRARIES GTest::gtest_main PkgConfig::Lua PRECOMPILE <rapidcheck.h>)
framewalk_tests(serialization FOLDERS serialization conformance layers LIBRARIES GTest::gtest_main
    PRECOMPILE <rapidcheck.h> <nlohmann/json.hpp>)

if(FRAMEWALK_EDITOR)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    framewalk_tests(app FOLDERS app LIBRARIES GTest::gtest_main Qt6::Core PRECOMPILE <QtCore> <nlohmann/json.hpp>)
    add_dependencies(app-tests framewalk)
    target_compile_definitions(app-tests PRIVATE FRAMEWALK_PROGRAM="$<TARGET_FILE:framewalk>")
    add_subdirectory(install)
    add_subdirectory(playcanvas)
    framewalk_tests(editor FOLDERS editor LIBRARIES framewalk-editor Qt6::Test PRECOMPILE <QtWidgets> <QTest>
        LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/with-display)
    add_dependencies(editor-tests framewalk)
endif()

add_library(leak-check OBJECT EXCLUDE_FROM_ALL sanitizers/leak_check.cpp)
foreach(program core-tests serialization-tests app-tests editor-tests framewalk)
    if(FRAMEWALK_SANITIZE AND TARGET ${program})
        target_link_libraries(${program} PRIVATE leak-check)
    endif()
endforeach()

add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
add_subdirectory(plugins)
