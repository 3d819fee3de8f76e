#pragma once

#include "serialization/scene/scene_paths.h"

#include <framewalk/registry.h>

namespace fw {

struct SceneFileText {
    std::string text;
    /// The first thing that would keep the text from loading. The text is complete, but must not replace a file.
    std::optional<std::string> fault;
};

enum class PrefabFiles : std::uint8_t { Named, Embedded };

[[nodiscard]] SceneFileText writeScene(const Scene& scene, const Registry& registry, const PathRebaser& rebaser,
                                       PrefabFiles prefabFiles);
[[nodiscard]] SceneFileText writePrefabFile(const ObjectList& objects, const Fields& unknown, const Registry& registry,
                                            const PathRebaser& rebaser, const Comments& comments);

} // namespace fw
