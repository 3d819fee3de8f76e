#pragma once

#include <framewalk/registry.h>

namespace fw {

class ProjectNames;

/// Where in a scene something is. Each member narrows down the one before, and is empty or -1 if it does not apply.
struct ScenePlace {
    std::string prefab{}; ///< Empty for the scene's own objects.
    ObjectId object{};
    int component = -1;
    int rule = -1;
    int overrideIndex = -1;   ///< In a linked instance's `overrides`.
    std::string property{};   ///< Of the rule, or else of the component, the object or the settings.
    std::string scriptFile{}; ///< Relative to the scene. Empty for a script held in the scene itself.
    int scriptLine = 0;

    bool operator==(const ScenePlace&) const = default;
};

struct SceneProblem {
    Severity severity = Severity::Warning; ///< An error keeps the scene, or one of its scripts, from running.
    std::string code;                      ///< Stable; listed in docs/formats.md.
    std::string message;                   ///< Names the object, so that it can stand alone.
    ScenePlace place;

    bool operator==(const SceneProblem&) const = default;
};

struct CheckOptions {
    bool unknownNames = true;              ///< Of fields and types. A file's reader warns of them too.
    bool decodeAssets = false;             ///< Also finds broken models and textures, which can take seconds.
    const ProjectNames* project = nullptr; ///< Without it, the scene is taken to be the only one.
    bool prefabsAlone = false;             ///< The scene only holds prefabs, which any scene of the project may use.
};

/// Finds what is wrong with a scene that loads: dangling references, missing files, scripts that do not compile,
/// rules that will be refused, recursive prefabs, stale overrides, and unknown types and fields. Reads the files
/// that the scene names, and runs no callback. Any thread may call it.
[[nodiscard]] std::vector<SceneProblem> checkScene(const Scene& scene, const Registry& registry,
                                                   CheckOptions options = {});

} // namespace fw
