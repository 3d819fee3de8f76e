# Makes the temporary folder `scratch`. A failed test leaves it for inspection.

set(temporary /tmp)
foreach(variable TEMP TMPDIR)
    if(IS_DIRECTORY "$ENV{${variable}}")
        file(TO_CMAKE_PATH "$ENV{${variable}}" temporary)
    endif()
endforeach()
string(RANDOM LENGTH 12 suffix)
set(scratch "${temporary}/framewalk test ${suffix}")
file(MAKE_DIRECTORY ${scratch})

# run(<command>...) in `scratch`. Fails unless it succeeds, and leaves what it printed in `output`.
function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch} RESULT_VARIABLE status OUTPUT_VARIABLE out
        ERROR_VARIABLE err)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${ARGN} gave ${status}:\n${out}\n${err}")
    endif()
    set(output "${out}" PARENT_SCOPE)
endfunction()

# code_block(<variable> <page> <language> <text>): the page's first block of that language that has the text.
function(code_block variable name language text)
    file(READ ${SOURCE}/docs/${name} page)
    if(NOT page MATCHES "```${language}\n([^`]*${text}[^`]*)```")
        message(FATAL_ERROR "docs/${name} has no ${language} block with ${text}")
    endif()
    set(${variable} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()
