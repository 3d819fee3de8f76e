#pragma once

#include "core/run/run_setup.h"

#include <framewalk/registry.h>

// Every command, and the editor, asks here before it writes where the user said.

namespace fw {

enum class OutputKind : std::uint8_t {
    Scene,
    Run,
    Recording,
    Trace, ///< In any of its formats.
    State,
    Png,
    Svg,
    Schema,
    ComponentReference,
    Help, ///< Also the manual page and the completion scripts.
};

using InputFiles = std::vector<std::filesystem::path>;

/// The files that the scene names.
[[nodiscard]] InputFiles inputFilesOf(const Scene& scene);
/// Also its models' buffers and images, and what the run gave its components. It has to open the models.
[[nodiscard]] InputFiles inputFilesOf(const RunSetup& setup, const Registry& registry);

/// Also through links and other spellings. Neither need exist.
[[nodiscard]] bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second);

/// Refuses a path that names one of the inputs.
[[nodiscard]] Result<void> checkNotAnInput(const std::filesystem::path& output, const InputFiles& inputs);
/// Refuses a path at which there is a file that holds something of another kind.
[[nodiscard]] Result<void> checkKindOfOutput(const std::filesystem::path& output, OutputKind kind);
/// Runs `checkNotAnInput`, then `checkKindOfOutput`.
[[nodiscard]] Result<void> checkOutput(const std::filesystem::path& output, OutputKind kind, const InputFiles& inputs);

} // namespace fw
