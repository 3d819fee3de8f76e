#pragma once

#include "app/command.h"

// Each is defined in <name>_command.cpp. They print results on `std::cout`, which `main` flushes and checks.

namespace fw {

[[nodiscard]] Command runCommand();
[[nodiscard]] Command checkCommand();
[[nodiscard]] Command fmtCommand();
[[nodiscard]] Command mergeCommand();
[[nodiscard]] Command schemaCommand();
[[nodiscard]] Command helpCommand();

[[nodiscard]] Command editorCommand();
[[nodiscard]] Command importCommand();
[[nodiscard]] Command renderCommand();
[[nodiscard]] Command recordCommand();
[[nodiscard]] Command whyCommand();
[[nodiscard]] Command analyzeCommand();
[[nodiscard]] Command racesCommand();
[[nodiscard]] Command diffCommand();

/// In the order of the help.
[[nodiscard]] inline std::vector<Command> allCommands() {
    return {editorCommand(), runCommand(),    checkCommand(),  fmtCommand(), mergeCommand(),
            importCommand(), renderCommand(), recordCommand(), whyCommand(), analyzeCommand(),
            racesCommand(),  diffCommand(),   schemaCommand(), helpCommand()};
}

} // namespace fw
