#pragma once

#include "core/debug/position.h"
#include "core/debug/run_setup.h"
#include "serialization/trace/trace_writer.h"

namespace fw {

inline constexpr std::string_view runFileExtension = ".fwrun";

/// Open one with `Player::start`, then `seek`.
struct SavedRun {
    RunSetup setup;
    Position position;
};

/// One file with the scene, the files that it names, the recording and the moment. Saving is atomic.
[[nodiscard]] Result<void> saveRun(const SavedRun& run, const std::filesystem::path& path, const Registry& registry);
[[nodiscard]] Result<SavedRun> loadRun(const std::filesystem::path& path, const Registry& registry);

/// Runs frames 0 to `setup.lastFrame` afresh and saves their trace, as `framewalk run` would. `keepGoing` is asked
/// after each frame; if it says no, nothing is saved and there is no error.
[[nodiscard]] Result<void> exportTrace(RunSetup setup, const Registry& registry, TraceFormat format,
                                       const std::filesystem::path& path,
                                       const std::function<bool(FrameNumber)>& keepGoing = {});

} // namespace fw
