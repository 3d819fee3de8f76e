#pragma once

#include <framewalk/result.h>

#include <QString>
#include <filesystem>

namespace fw {

enum class ProjectTemplate : std::uint8_t { Starter, Empty };

/// Whether a project can be made there: the folder must be new or empty, hidden files aside.
Result<void> checkProjectFolder(const std::filesystem::path& folder);
/// It replaces no file, and leaves none of its own behind if it fails.
Result<void> createProject(const std::filesystem::path& folder, const QString& name, ProjectTemplate kind);

/// Writes the project's file with `start`, a path from `folder`. A folder that has none becomes a project.
Result<void> setStartScene(const std::filesystem::path& folder, const std::string& start);

} // namespace fw
