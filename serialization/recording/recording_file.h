#pragma once

#include <framewalk/world.h>

namespace fw {

struct LoadedRecording {
    Recording recording; ///< By frame; within one, in the file's order.
    std::vector<Diagnostic> warnings;
};

/// By its first line, which may be faulty. An empty `.jsonl` file is the recording of a run that had no input.
[[nodiscard]] bool isRecordingFile(const std::filesystem::path& path);

[[nodiscard]] Result<LoadedRecording> loadRecording(const std::filesystem::path& path);
/// As `loadRecording`, for a file's bytes. Messages call it `name`.
[[nodiscard]] Result<LoadedRecording> parseRecording(std::string bytes, std::string name = {});

/// JSON Lines. Write it with `replaceAtomically`.
[[nodiscard]] std::string recordingText(const Recording& recording);

} // namespace fw
