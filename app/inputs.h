#pragma once

#include "app/command.h"
#include "serialization/output/output_check.h"

#include <framewalk/world.h>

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

/// The scene's own file, and those that it names.
[[nodiscard]] InputFiles sceneFilesOf(const Arguments& arguments, const Scene& scene);

} // namespace fw
