#pragma once

#include <framewalk/input.h>
#include <framewalk/registry.h>

#include <filesystem>
#include <optional>

namespace fw {

struct NamedRecording {
    Recording recording;
    std::filesystem::path file;
};

/// Makes the Qt application and shows the editor until its last window closes. With no `file` it opens the last
/// tabs, or else the first example. The plugins in the preferences are added to `registry`.
/// With `input`, it shows the run of `file` with that recording.
Result<void> runEditor(char* program, Registry registry, const std::filesystem::path& file,
                       std::optional<NamedRecording> input);

} // namespace fw
