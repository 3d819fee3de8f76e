# Builds and runs the program of docs/embedding.md, exactly as printed there, with Qt hidden.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/scratch.cmake)

code_block(program embedding.md cpp "int main")
code_block(scene embedding.md json framewalk-scene)
code_block(expected embedding.md text frame)
code_block(project embedding.md cmake add_executable)

if(WAY STREQUAL find_package)
    run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/prefix)
else()
    # A repository of the files as they now are, committed or not.
    file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/cmake ${SOURCE}/core ${SOURCE}/include ${SOURCE}/serialization
        DESTINATION ${scratch}/framewalk)
    set(git git -C framewalk -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false)
    run(${git} init --quiet --initial-branch=main)
    run(${git} add --all)
    run(${git} commit --quiet --no-verify --message=Test)
    code_block(fetch embedding.md cmake FetchContent_Declare)
    string(REPLACE " " "%20" url "file://${scratch}/framewalk")
    string(REGEX REPLACE "https://[^ \n]+" "${url}" fetch "${fetch}")
    string(REGEX REPLACE "find_package[^\n]*\n" "${fetch}" project "${project}")
endif()

file(WRITE ${scratch}/game/CMakeLists.txt "${project}")
file(WRITE ${scratch}/game/main.cpp "${program}")
file(WRITE ${scratch}/level.json "${scene}")
run(${CMAKE_COMMAND} -S game -B build -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER}
    -DCMAKE_PREFIX_PATH=${scratch}/prefix -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON)
run(${CMAKE_COMMAND} --build build --parallel 2)
run(${scratch}/build/game level.json)
if(NOT output STREQUAL expected)
    message(FATAL_ERROR "expected:\n${expected}\nbut the program printed:\n${output}")
endif()
file(REMOVE_RECURSE ${scratch})
