#pragma once

#include <filesystem>

namespace fw {

/// Absolute, without links and without a closing slash. It need not exist: it is where a file would be written once
/// the missing folders were made. `weakly_canonical` is not, since it stops following links at the first missing part.
[[nodiscard]] std::filesystem::path realPath(const std::filesystem::path& path);

/// Compares the paths as text, without looking at the disk. A folder lies within itself.
[[nodiscard]] bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

/// With its dot.
[[nodiscard]] std::string lowerCaseExtension(const std::filesystem::path& path);

/// Whether the name of the file, or of one of the folders that the path names, starts with a dot.
[[nodiscard]] bool isHiddenPath(const std::filesystem::path& path);

} // namespace fw
