# What all of the project's targets have in common.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
    if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_CXX_COMPILER_LAUNCHER "")
    endif()
endif()

set(FRAMEWALK_COMMON_HEADERS
    <algorithm> <array> <chrono> <deque> <filesystem> <fstream> <functional> <map> <memory> <optional> <set> <span>
    <sstream> <string> <unordered_map> <unordered_set> <variant> <vector> <glm/glm.hpp> <glm/gtc/matrix_transform.hpp>
    <glm/gtc/quaternion.hpp>)

# framewalk_target(<target> [ONE_UNIT] [FOLDERS <folder>...] [PRECOMPILE <header>...])
#
# Gives <target> every source below the folders, and the project's warnings. With FRAMEWALK_UNITY the files of one
# folder, or with ONE_UNIT all files, are compiled together, so their file-local names must differ.
function(framewalk_target target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "ONE_UNIT" "" "FOLDERS;PRECOMPILE")
    foreach(folder IN LISTS arg_FOLDERS)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${target} PRIVATE ${sources})
        foreach(source IN LISTS sources)
            cmake_path(GET source PARENT_PATH parent)
            cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            string(MAKE_C_IDENTIFIER ${parent} group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endforeach()
    endforeach()

    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Without contraction, a run gives the same numbers at every level of optimisation.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -ffp-contract=off
            $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-sign-conversion>) # As in GCC's -Wconversion for C++.
    endif()
    # In a large unit GCC stops inlining, and a product of two matrices then takes ten times as long.
    target_compile_definitions(${target} PRIVATE $<$<CONFIG:Release>:GLM_FORCE_INLINE>)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${FRAMEWALK_WERROR})

    if(FRAMEWALK_UNITY AND (arg_ONE_UNIT OR FRAMEWALK_ONE_UNIT))
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    elseif(FRAMEWALK_UNITY)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    else()
        target_precompile_headers(${target} PRIVATE ${FRAMEWALK_COMMON_HEADERS} ${arg_PRECOMPILE})
    endif()
endfunction()

# framewalk_unit(<name> <folder>...)
#
# Compiles several small folders of one target as one unit, since Qt's headers cost each unit seconds.
function(framewalk_unit name)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources ${folder}/*.cpp)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
    endforeach()
endfunction()

# framewalk_resources(<target> <folder>): builds each file in as :/<the folder's name>/<file>.
function(framewalk_resources target folder)
    cmake_path(GET folder FILENAME name)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    qt_add_resources(${target} ${name} PREFIX /${name} BASE ${folder} FILES ${files})
endfunction()

# framewalk_library(<name>): the shared library Framewalk::<name>, from the current folder.
function(framewalk_library name)
    add_library(framewalk-${name} SHARED)
    add_library(Framewalk::${name} ALIAS framewalk-${name})
    framewalk_target(framewalk-${name} FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
    set_target_properties(framewalk-${name} PROPERTIES
        EXPORT_NAME ${name}
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        VISIBILITY_INLINES_HIDDEN ON)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        target_compile_options(framewalk-${name} PRIVATE -fno-semantic-interposition -fno-plt)
        target_link_options(framewalk-${name} PRIVATE LINKER:-Bsymbolic-functions)
    endif()
endfunction()
