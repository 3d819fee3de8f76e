find_package(benchmark REQUIRED)
find_path(ENTT_INCLUDE_DIR entt/entity/registry.hpp HINTS ${PROJECT_SOURCE_DIR}/build/entt/include)

add_library(bench-support STATIC big_scene.cpp compare.cpp floor_object.cpp)
framewalk_target(bench-support)
target_link_libraries(bench-support PUBLIC test-support benchmark::benchmark)

add_executable(core-bench)
framewalk_target(core-bench FOLDERS core)
target_link_libraries(core-bench PRIVATE bench-support)
# In a large unit GCC stops inlining, and these two time code that relies on it.
set_source_files_properties(core/entt_world.cpp core/mixed_bench.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(ENTT_INCLUDE_DIR)
    target_include_directories(core-bench SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
endif()

add_executable(scene-io-trial trials/scene_io.cpp)
framewalk_target(scene-io-trial)
target_link_libraries(scene-io-trial PRIVATE Framewalk::serialization)
add_dependencies(core-bench scene-io-trial)
target_compile_definitions(core-bench PRIVATE FRAMEWALK_SCENE_IO_TRIAL="$<TARGET_FILE:scene-io-trial>")

# The bare libraries, as baselines.
find_package(Bullet MODULE REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Lua REQUIRED IMPORTED_TARGET lua5.4-c++)
target_include_directories(core-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(core-bench PRIVATE ${BULLET_LIBRARIES} PkgConfig::Lua)

if(FRAMEWALK_EDITOR)
    add_dependencies(core-bench framewalk)
    add_executable(editor-bench)
    framewalk_target(editor-bench FOLDERS editor PRECOMPILE <QtWidgets> <QTest>)
    target_link_libraries(editor-bench PRIVATE bench-support framewalk-editor Qt6::Test)
endif()
