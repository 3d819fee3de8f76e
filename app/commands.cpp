#include "app/commands.h"

namespace fw {

std::vector<Command> allCommands() {
    std::vector<Command> commands;
    commands.push_back(editorCommand());

    commands.push_back(runCommand());

    commands.push_back(checkCommand());

    commands.push_back(fmtCommand());

    commands.push_back(importCommand());

    commands.push_back(renderCommand());

    commands.push_back(whyCommand());

    commands.push_back(racesCommand());

    commands.push_back(diffCommand());

    commands.push_back(schemaCommand());
    commands.push_back(helpCommand());
    return commands;
}

} // namespace fw
