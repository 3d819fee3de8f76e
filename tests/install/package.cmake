# Builds the Debian package and has lintian read it.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/scratch.cmake)

run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -B ${scratch})
file(GLOB package ${scratch}/*.deb)
run(${LINTIAN} --fail-on error ${package})
file(REMOVE_RECURSE ${scratch})
