#pragma once

#include <framewalk/result.h>

#include <filesystem>

namespace fw {

/// The bytes of a regular file that a scene names. Refuses folders, devices and pipes, which could hang, and files over
/// `maxBytes`. The error names the file as `shownName`, so that no absolute path reaches a trace.
[[nodiscard]] Result<std::string> readRegularFile(const std::filesystem::path& path, std::string shownName,
                                                  std::size_t maxBytes);

/// The bytes of a file that the user named, which may be a pipe.
[[nodiscard]] Result<std::string> readFileBytes(const std::filesystem::path& path, std::size_t maxBytes);

} // namespace fw
