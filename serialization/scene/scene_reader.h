#pragma once

#include "serialization/scene/list_reader.h"

#include <framewalk/scene_file.h>

#include <map>

namespace fw {

inline constexpr std::string_view sceneFormat = "framewalk-scene";
inline constexpr std::string_view prefabFormat = "framewalk-prefab";
inline constexpr int formatVersion = 1;

/// As `parseScene`, for a scene with that `Scene::sandbox`.
[[nodiscard]] Result<LoadedScene> parseSceneInSandbox(std::string bytes, const Registry& registry, std::string name,
                                                      const std::filesystem::path& folder,
                                                      const std::filesystem::path& sandbox);

/// A file as far as it could be read, with all that is wrong with it and the place of each object.
struct ParsedScene {
    Scene scene;
    DiagnosticList diagnostics;
    bool recognised = false; ///< It is JSON of our format and version, so `scene` is worth checking further.
    std::deque<TextSource> sources;
    std::size_t settingsOffset = 0;
    ListOrigin objects;
    std::vector<ListOrigin> prefabs;
    std::map<std::size_t, std::size_t> pathOffsets; ///< By index, for the prefabs that are given only as a path.
    /// If set, it reads the prefab files. If the scene has no folder either, the disk is not looked at.
    std::function<Result<std::string>(const FilePath&)> readFile{};
};

/// Fills a fresh `parsed`. Relative paths start in `folder`.
void readScene(TextSource text, const std::filesystem::path& folder, const Registry& registry, ParsedScene& parsed);

/// Reads a prefab's own file as a scene whose objects are the prefab's, and whose prefabs are those that it lists. No
/// other file is read. Its paths stay as written, and the overrides of its components stay `Opaque`.
void readPrefabFile(TextSource text, const Registry& registry, ParsedScene& parsed);
/// The same, but leaves the comments in one tree.
void readPrefabContent(TextSource text, const Registry& registry, ParsedScene& parsed);

/// The step of `readScene` that follows the prefabs: refuses linked instances that cannot be expanded, and gives the
/// overrides of components their types. One that fits nothing in its prefab stays `Opaque`, since a shared prefab may
/// change.
void readInstances(ParsedScene& parsed, const Registry& registry);

} // namespace fw
