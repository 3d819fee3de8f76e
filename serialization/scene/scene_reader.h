#pragma once

#include "serialization/scene/list_reader.h"

namespace fw {

inline constexpr std::string_view sceneFormat = "framewalk-scene";
inline constexpr std::string_view prefabFormat = "framewalk-prefab";
inline constexpr int formatVersion = 1;

/// A file as far as it could be read, with all that is wrong with it and the place of each object.
struct ParsedScene {
    Scene scene;
    DiagnosticList diagnostics;
    bool recognised = false; ///< It is JSON of our format and version, so `scene` is worth checking further.
    std::deque<TextSource> sources;
    std::size_t settingsOffset = 0;
    ListOrigin objects;
    std::vector<ListOrigin> prefabs;
};

/// Fills a fresh `parsed`. Relative paths start in `folder`.
void readScene(TextSource text, const std::filesystem::path& folder, const Registry& registry, ParsedScene& parsed);

/// Reads a prefab's own file as a scene whose objects are the prefab's. Its paths stay as written, and the
/// overrides of its components stay `Opaque`.
void readPrefabFile(TextSource text, const Registry& registry, ParsedScene& parsed);

} // namespace fw
