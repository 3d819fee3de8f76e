#pragma once

#include <framewalk/scene.h>

namespace fw {

/// A spot in the authored scene. Later members narrow it down.
struct PropertyPlace {
    std::string prefab{}; ///< Empty for the scene's own objects.
    ObjectId object{};    ///< Empty for the scene's settings.
    int component = -1;
    std::string property{};
    int rule = -1;
};

/// A line of a script file or, with no file, of a Script component's own source.
struct ScriptPlace {
    FilePath file{};
    PropertyPlace owner{};
    int line = 0;
    std::string function{}; ///< In place of a line: where this global function is defined.
};

} // namespace fw
