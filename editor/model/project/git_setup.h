#pragma once

#include <framewalk/result.h>

#include <QString>
#include <filesystem>

namespace fw {

[[nodiscard]] bool isInGitRepository(const std::filesystem::path& folder);

/// Makes `program`'s `merge` git's driver for the JSON files of the project in `folder`. It adds to `.gitattributes`
/// what that lacks, and makes a repository unless the folder is in one.
Result<void> setUpGitMerging(const std::filesystem::path& folder, const QString& program);

} // namespace fw
