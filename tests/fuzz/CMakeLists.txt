# Built by the preset "fuzz", which instruments the libraries.
add_executable(fuzzer)
framewalk_target(fuzzer FOLDERS ${CMAKE_CURRENT_SOURCE_DIR})
target_sources(fuzzer PRIVATE ../support/files.cpp)
target_compile_definitions(fuzzer PRIVATE FRAMEWALK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzzer PRIVATE Framewalk::serialization)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
