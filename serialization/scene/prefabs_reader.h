#pragma once

#include "serialization/scene/scene_reader.h"

namespace fw {

/// Whether a prefab file's `prefabs` has the form of a list of prefabs.
[[nodiscard]] bool isPrefabList(const JsonNode& prefabs);

/// Reads the `prefabs` of a scene or a prefab file, but not the files that it names.
void readPrefabList(const JsonNode& prefabs, const Registry& registry, ParsedScene& parsed);

/// Reads those files, and appends the prefabs that they bring and the scene lacks. Paths in them stay as written.
void readPrefabFiles(ParsedScene& parsed, const Registry& registry);

/// A prefab file's paths start at that file, but in memory all start at the scene. The overrides must have their types.
void rebasePrefabFiles(ParsedScene& parsed);

} // namespace fw
