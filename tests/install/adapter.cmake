# Builds and runs the adapter of docs/engines.md, exactly as printed there, and asks why of its trace.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/scratch.cmake)

code_block(program engines.md cpp "int main")
code_block(expected engines.md text State)

file(WRITE ${scratch}/toy.cpp "${program}")
run(${COMPILER} -Wall -Wextra -Werror toy.cpp -o toy)
run(${scratch}/toy)
file(WRITE ${scratch}/toy.jsonl "${output}")
run(${PROGRAM} why toy.jsonl --object bat --frame 3)
if(NOT output STREQUAL expected)
    message(FATAL_ERROR "expected:\n${expected}\nbut why printed:\n${output}")
endif()
file(REMOVE_RECURSE ${scratch})
