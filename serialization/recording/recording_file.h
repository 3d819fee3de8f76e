#pragma once

#include <framewalk/world.h>

namespace fw {

struct LoadedRecording {
    Recording recording; ///< By frame; within one, in the file's order.
    std::vector<Diagnostic> warnings;
};

[[nodiscard]] Result<LoadedRecording> loadRecording(const std::filesystem::path& path);
/// As `loadRecording`, for a file's bytes. Messages call it `name`.
[[nodiscard]] Result<LoadedRecording> parseRecording(std::string bytes, std::string name = {});

/// JSON Lines. Write it with `replaceAtomically`.
[[nodiscard]] std::string recordingText(const Recording& recording);

} // namespace fw
