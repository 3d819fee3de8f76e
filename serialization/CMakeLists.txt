find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Re2 REQUIRED IMPORTED_TARGET re2)

framewalk_library(serialization PRECOMPILE <nlohmann/json.hpp>)
target_link_libraries(framewalk-serialization PUBLIC Framewalk::core PRIVATE nlohmann_json::nlohmann_json PkgConfig::Re2)
