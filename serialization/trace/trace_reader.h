#pragma once

#include "core/debug/history/history.h"

#include <iosfwd>

namespace fw {

struct LoadedTrace {
    std::unique_ptr<History> history; ///< For `Player::open`.
    std::vector<Diagnostic> warnings; ///< Such as that it was cut off.
};

/// By its name's ending, or else by its first line.
[[nodiscard]] bool isTraceFile(const std::filesystem::path& path);

/// Reads a JSON Lines trace, ours or another engine's. It fails only if it finds no record at all.
[[nodiscard]] Result<LoadedTrace> readTrace(std::istream& in, const std::string& fileName);
[[nodiscard]] Result<LoadedTrace> loadTrace(const std::filesystem::path& path);

} // namespace fw
