#pragma once

#include "core/scene/project.h"

#include <framewalk/result.h>

namespace fw {

struct LoadedProject {
    Project project;
    std::vector<Diagnostic> warnings;
};

/// Whether it is a `framewalk.json`, or a folder that has one.
[[nodiscard]] bool isProject(const std::filesystem::path& fileOrFolder);
[[nodiscard]] Result<LoadedProject> loadProject(const std::filesystem::path& fileOrFolder);
[[nodiscard]] std::string projectText(const Project& project);

/// The file of a project's start scene. Any other path is given back as it is.
[[nodiscard]] Result<std::filesystem::path> sceneFileOf(const std::filesystem::path& sceneOrProject);

enum class ProjectFileKind : std::uint8_t { Scene, Prefab, Script, Model, Image, Sound, Other };

struct ProjectFile {
    std::string path; ///< From the project's folder, with `/`.
    ProjectFileKind kind = ProjectFileKind::Other;

    bool operator==(const ProjectFile&) const = default;
};

/// By its name or, for a `.json` file, by the format that it states, even if the rest is broken.
[[nodiscard]] ProjectFileKind kindOfFile(const std::filesystem::path& file);

/// All regular files, sorted by path. Leaves out hidden ones, links to folders, and the folders of other projects.
[[nodiscard]] std::vector<ProjectFile> listProjectFiles(const std::filesystem::path& folder);

} // namespace fw
