#pragma once

#include <framewalk/result.h>

#include <QString>
#include <filesystem>

namespace fw {

struct GodotProject {
    std::filesystem::path folder; ///< Absolute.
    QString name;
};

[[nodiscard]] bool isGodotProject(const std::filesystem::path& path); ///< By its name alone.

/// Takes a `project.godot` or its folder, and runs nothing. It refuses a project that cannot be recorded.
[[nodiscard]] Result<GodotProject> readGodotProject(const std::filesystem::path& path);

} // namespace fw
