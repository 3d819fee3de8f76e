#pragma once

#include <framewalk/result.h>
#include <framewalk/value.h>

#include <QString>

#include <filesystem>

namespace fw {

/// The text of a file that a trace names, with `\n` between lines. Nothing outside the game's folder is read.
[[nodiscard]] Result<QString> readGameSource(const std::filesystem::path& gameFolder, const FilePath& file);

} // namespace fw
