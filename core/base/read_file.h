#pragma once

#include <framewalk/result.h>

#include <filesystem>

namespace fw {

/// The bytes of a regular file that a scene names. Refuses folders, devices and pipes, which could hang, and files over
/// `maxBytes`. The error names the file as `shownName`, so that no absolute path reaches a trace.
[[nodiscard]] Result<std::string> readRegularFile(const std::filesystem::path& path, std::string shownName,
                                                  std::size_t maxBytes);

} // namespace fw
