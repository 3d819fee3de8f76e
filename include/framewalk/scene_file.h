#pragma once

#include <framewalk/registry.h>

// Scene files, as described in docs/formats.md. Link with Framewalk::serialization.

namespace fw {

/// Its lists are in scene order, and its components hold only the properties that differ from their defaults.
struct LoadedScene {
    Scene scene;
    std::vector<Diagnostic> warnings;
};

/// Also reads the prefabs that are kept in files of their own, and those that they bring. Fails with the first error.
///
/// A prefab that is given with both its objects and a file keeps that file only if it holds the same objects, or can be
/// created in the project's folder.
[[nodiscard]] Result<LoadedScene> loadScene(const std::filesystem::path& path, const Registry& registry);

/// As `loadScene`, for a file's bytes. Messages call it `name`, and its relative paths start in `folder`. It reads
/// back what `sceneText` wrote, so every prefab keeps its file; use `loadScene` for a stranger's scene that you will
/// save.
[[nodiscard]] Result<LoadedScene> parseScene(std::string bytes, const Registry& registry, std::string name = {},
                                             const std::filesystem::path& folder = {});

/// The scene as one text, with paths that start in `scene.folder`. A prefab that is kept in a file of its own is
/// given with both its file's name and its objects, so the text can be read without that file.
[[nodiscard]] std::string sceneText(const Scene& scene, const Registry& registry);

/// Replaces the file in one step; a failure leaves it as it was. Relative paths are rewritten from `scene.folder`
/// to the file's folder, so the scene itself needs no change when it is saved elsewhere.
///
/// A prefab's own file is written if it is missing, or if it differs and the prefab is not in `untouched`. Pass the
/// prefabs as last loaded or saved, so that a change made to such a file through another scene is not undone. The
/// file of an untouched prefab is never created outside the project's folder.
///
/// Refuses a scene that would not load again, such as one with a cycle or an instance of a missing prefab.
Result<void> saveScene(const Scene& scene, const std::filesystem::path& path, const Registry& registry,
                       std::span<const Prefab> untouched = {});

} // namespace fw
