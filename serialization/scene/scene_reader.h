#pragma once

#include "serialization/scene/list_reader.h"

namespace fw {

inline constexpr std::string_view sceneFormat = "framewalk-scene";
inline constexpr std::string_view prefabFormat = "framewalk-prefab";
inline constexpr int formatVersion = 1;

/// A file as far as it could be understood, with all that is wrong with it and the place of each object.
struct SceneReading {
    Scene scene;
    Findings findings;
    bool understood = false; ///< It is JSON of our format and version, so `scene` is worth checking further.
    std::deque<TextSource> sources;
    std::size_t settingsOffset = 0;
    ListOrigin objects;
    std::vector<ListOrigin> prefabs;
};

/// Fills a fresh `reading`. Relative paths start in `folder`.
void readScene(TextSource text, const std::filesystem::path& folder, const Registry& registry, SceneReading& reading);

/// Reads a prefab's own file as a scene whose objects are the prefab's. Its paths stay as written, and the
/// overrides of its components stay `Opaque`.
void readPrefabFile(TextSource text, const Registry& registry, SceneReading& reading);

} // namespace fw
