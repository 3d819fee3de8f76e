#pragma once

#include "app/command.h"
#include "core/run/run_setup.h"
#include "serialization/output/output_check.h"
#include "serialization/trace/trace_reader.h"

// What the commands that load a scene have in common.

namespace fw {

[[nodiscard]] Option pluginOption(); ///< `--plugin LIB`
[[nodiscard]] Option inputOption();  ///< `--input RECORDING`

/// The built-in components, and those of each `--plugin`.
[[nodiscard]] Result<Registry> loadRegistry(const Arguments& arguments);

struct Inputs {
    Registry registry;
    RunSetup setup; ///< `--input` gives its recording, also in place of a saved run's.
};

enum class Operand : std::uint8_t { Scene, SceneOrRun };

/// Loads the plugins, the file that the first operand names, and the recording. Reports their warnings.
[[nodiscard]] Result<Inputs> loadInputs(const Arguments& arguments, Operand operand = Operand::Scene);

/// Reads the trace that the first operand names, with progress on a terminal. Reports its warnings, and why it fails.
[[nodiscard]] std::variant<std::unique_ptr<Player>, ExitCode> loadTraceOperand(const Arguments& arguments);

/// The scene's own file, and those that it names.
[[nodiscard]] InputFiles sceneFilesOf(const Arguments& arguments, const Scene& scene);

} // namespace fw
