#pragma once

#include "app/command.h"

#include <framewalk/world.h>

// What the commands that load a scene have in common.

namespace fw {

[[nodiscard]] Option pluginOption();                 ///< `--plugin LIB`
[[nodiscard]] Option inputOption();                  ///< `--input RECORDING`
[[nodiscard]] Option outputOption(std::string help); ///< `-o FILE`, which is optional.

/// The built-in components, and those of each `--plugin`.
[[nodiscard]] Result<Registry> loadRegistry(const Arguments& arguments);

/// Writes a result to the file, in one step, or to standard output if its name is `-`.
[[nodiscard]] Result<void> writeOutput(const std::string& name, std::string_view bytes);

struct Inputs {
    Registry registry;
    Scene scene;
    Recording recording; ///< Empty without `--input`.
};

/// Loads the plugins, the scene that the first operand names, and the recording. Reports their warnings.
[[nodiscard]] Result<Inputs> loadInputs(const Arguments& arguments);

} // namespace fw
