#pragma once

#include "core/debug/playback/player.h"

#include <iosfwd>

namespace fw {

class SearchProgress;

struct LoadedTrace {
    std::unique_ptr<Player> player;   ///< At the trace's beginning, with all of it in its history.
    std::vector<Diagnostic> warnings; ///< Such as that it was cut off.
};

/// By its name's ending, or else by its first lines.
[[nodiscard]] bool isTraceFile(const std::filesystem::path& path);

/// Reads a whole trace. See `TraceSource`.
[[nodiscard]] Result<LoadedTrace> readTrace(std::unique_ptr<std::istream> in, const std::string& fileName);
/// Once `progress` is cancelled, it gives the trace as if that were cut off there.
[[nodiscard]] Result<LoadedTrace> loadTrace(const std::filesystem::path& path, SearchProgress* progress = nullptr);

} // namespace fw
