find_package(nlohmann_json 3.11 REQUIRED)

framewalk_library(serialization PRECOMPILE <nlohmann/json.hpp>)
target_link_libraries(framewalk-serialization PUBLIC Framewalk::core PRIVATE nlohmann_json::nlohmann_json)
