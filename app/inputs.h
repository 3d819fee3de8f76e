#pragma once

#include "app/command.h"
#include "core/run/run_setup.h"
#include "serialization/output/output_check.h"

// What the commands that load a scene have in common.

namespace fw {

[[nodiscard]] Option pluginOption(); ///< `--plugin LIB`
[[nodiscard]] Option inputOption();  ///< `--input RECORDING`

/// The built-in components, and those of each `--plugin`.
[[nodiscard]] Result<Registry> loadRegistry(const Arguments& arguments);

struct Inputs {
    Registry registry;
    Scene scene;
    Recording recording; ///< Empty without `--input`.
};

/// Loads the plugins, the scene that the first operand names, and the recording. Reports their warnings.
[[nodiscard]] Result<Inputs> loadInputs(const Arguments& arguments);

/// As `loadInputs`, but the first operand may also be a saved run. `--input` then replaces its recording.
[[nodiscard]] Result<RunSetup> loadRunSetup(const Arguments& arguments, Registry& registry);

/// The scene's own file, and those that it names.
[[nodiscard]] InputFiles sceneFilesOf(const Arguments& arguments, const Scene& scene);

} // namespace fw
