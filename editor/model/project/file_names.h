#pragma once

#include "serialization/project/project_file.h"

#include <framewalk/scene.h>

#include <functional>

// Finds and changes the names of other files in a file, and leaves all else in it as it is.

namespace fw {

class Registry;

enum class NameKind : std::uint8_t {
    Path,        ///< From the folder of the file that holds it.
    ProjectPath, ///< From the project's folder.
    Module,      ///< What `require` loads, as a path from the project's folder.
    Text,        ///< A string of a script or of its properties, which may be a scene's path.
    Mention,     ///< Any other string of a script. It cannot be changed.
    Computed,    ///< The name of a function that is given a path which only a run can tell.
};

using NameRewrite = std::function<void(NameKind kind, std::string& name)>;

void rewriteNamesInScript(std::string& source, const NameRewrite& rewrite);
void rewriteNames(SceneObject& object, const NameRewrite& rewrite);
void rewriteNames(Prefab& prefab, const NameRewrite& rewrite);

[[nodiscard]] bool mayNameFiles(const ProjectFile& file);
/// For a scene, a prefab, a script, a model or a project's file, in any encoding. Fails if it cannot be parsed.
[[nodiscard]] Result<std::string> withNamesRewritten(const std::string& bytes, const ProjectFile& file,
                                                     const Registry& registry, const NameRewrite& rewrite);

} // namespace fw
