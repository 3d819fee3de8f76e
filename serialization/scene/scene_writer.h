#pragma once

#include "serialization/scene/scene_paths.h"

#include <framewalk/registry.h>

#include <set>

namespace fw {

struct SceneFileText {
    std::string text;
    /// The first thing that would keep the text from loading. The text is complete, but must not replace a file.
    std::optional<std::string> fault;
};

using PrefabNames = std::set<std::string>;

enum class PrefabFiles : std::uint8_t { Named, Embedded };

[[nodiscard]] SceneFileText writeScene(const Scene& scene, const Registry& registry, const PathRebaser& rebaser,
                                       PrefabFiles prefabFiles, const PrefabNames& leftOut = {});
/// The inverse of `readPrefabFile`.
[[nodiscard]] SceneFileText writePrefabFile(const Scene& content, const Registry& registry);

} // namespace fw
