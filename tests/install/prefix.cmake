# Installs, moves the whole prefix, and uses what is there.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/scratch.cmake)

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/first)
set(prefix ${scratch}/moved)
file(RENAME ${scratch}/first ${prefix})

foreach(file
        applications/framewalk.desktop bash-completion/completions/framewalk doc/framewalk/copyright
        doc/framewalk/docs/formats.md framewalk/lua/framewalk.lua framewalk/scene.schema.json
        icons/hicolor/scalable/apps/framewalk.svg man/man1/framewalk.1.gz)
    if(NOT EXISTS ${prefix}/share/${file})
        message(FATAL_ERROR "share/${file} is not installed")
    endif()
endforeach()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${prefix}/bin/framewalk RESOLVED_DEPENDENCIES_VAR libraries
    PRE_INCLUDE_REGEXES framewalk PRE_EXCLUDE_REGEXES .)
list(FILTER libraries INCLUDE REGEX "/moved/")
list(LENGTH libraries count)
if(NOT count EQUAL 2)
    message(FATAL_ERROR "the program must find both libraries in its prefix, but finds only: ${libraries}")
endif()

run(${prefix}/bin/framewalk run ${prefix}/share/framewalk/examples/turret.json --frames 10)
if(NOT output MATCHES "^Ran 10 frames")
    message(FATAL_ERROR "the installed example did not run: ${output}")
endif()
file(REMOVE_RECURSE ${scratch})
