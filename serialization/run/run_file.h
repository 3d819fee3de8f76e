#pragma once

#include "core/base/limits.h"
#include "core/debug/playback/player.h"
#include "serialization/trace/trace_writer.h"

#include <framewalk/registry.h>

namespace fw {

inline constexpr std::string_view runFileExtension = ".fwrun";
inline constexpr std::string_view runFormat = "framewalk-run";
inline constexpr std::size_t runFileBytes = 4 * limits::sceneFileBytes - 1;

/// Open one with `Player::start`, then `seek`.
struct SavedRun {
    RunSetup setup;
    Position position;
};

/// The player's run and moment, with checksums of the moment's frame and of the newest.
[[nodiscard]] SavedRun runToSave(const Player& player);

/// One file with the scene, the files that it uses, the recording and the moment. Of the `filesNeedingConsent` it holds
/// only those that are `approved`. Saving is atomic.
[[nodiscard]] Result<void> saveRun(SavedRun run, const std::filesystem::path& path, const Registry& registry,
                                   const std::set<std::string>& approved = {});
/// Reads no other file, and nor will the run or its scene.
[[nodiscard]] Result<SavedRun> loadRun(const std::filesystem::path& path, const Registry& registry);

/// A sentence or two on how an opened run is not the one that was saved. Empty while nothing says that it is not.
[[nodiscard]] std::string replayWarning(const RunSetup& setup);

/// Runs frames 0 to `setup.lastFrame` afresh and saves their trace, as `framewalk run` would. `keepGoing` is asked
/// after each frame; if it says no, nothing is saved and there is no error.
[[nodiscard]] Result<void> exportTrace(RunSetup setup, const Registry& registry, TraceFormat format,
                                       const std::filesystem::path& path,
                                       const std::function<bool(FrameNumber)>& keepGoing = {});

} // namespace fw
