#pragma once

#include <framewalk/result.h>
#include <framewalk/scene.h>

// Other tools' scenes. Nothing here writes to a file. See docs/importing.md.

namespace fw {

enum class ImportFormat : std::uint8_t { Pyrite64Scene, Pyrite64Project, GameMakerRoom, GameMakerProject, Gltf };

/// Judges by content, and also recognises a damaged file by its start. None for a Framewalk scene, for anything else,
/// and for a file that cannot be read: leave those to the scene reader.
[[nodiscard]] std::optional<ImportFormat> recogniseImport(const std::filesystem::path& file);

[[nodiscard]] constexpr bool isProject(ImportFormat format) {
    return format == ImportFormat::Pyrite64Project || format == ImportFormat::GameMakerProject;
}

struct ProjectScene {
    std::string name;
    std::filesystem::path file; ///< To pass to `importScene`.
};

/// The scenes or rooms of a project that are on disk, in the project's order. It is an error if there are none.
[[nodiscard]] Result<std::vector<ProjectScene>> listProjectScenes(const std::filesystem::path& project);

struct ImportedScene {
    Scene scene;
    std::string name;                 ///< What the source calls it, fit to be a file's name.
    std::string summary;              ///< One line: what was read, and how many objects it has.
    std::vector<std::string> report;  ///< A line for each kind of thing that was not carried over, with its count.
    std::vector<Diagnostic> warnings; ///< Missing or broken assets.
};

/// Converts a scene, a room or a glTF file; a project is refused. `destination` becomes the scene's `folder`:
/// paths of models and textures are relative to it.
[[nodiscard]] Result<ImportedScene> importScene(const std::filesystem::path& file,
                                                const std::filesystem::path& destination);

} // namespace fw
