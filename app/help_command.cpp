#include "app/commands.h"
#include "app/help_text.h"
#include "app/outputs.h"

namespace fw {
namespace {

ExitCode showHelp(const Arguments& arguments) {
    const std::vector<Command> commands = allCommands();
    const std::string format = arguments.text("format", "text");
    std::string text = format == "man"    ? manualPage(commands)
                       : format == "bash" ? bashCompletion(commands)
                       : format == "zsh"  ? zshCompletion(commands)
                                          : programHelp(commands);
    if (!arguments.operands.empty()) {
        const Command* command = findCommand(commands, arguments.operands.front());
        if (command == nullptr) {
            return wrongUsage(unknownCommandText(commands, arguments.operands.front()));
        }
        if (format != "text") {
            return wrongUsage("--format " + format + " covers all commands, so it takes no COMMAND");
        }
        text = commandHelp(*command);
    }
    return printResult(arguments, OutputKind::Help, text);
}

} // namespace

Command helpCommand() {
    return {"help",
            "Print a command's help, the manual page or a shell's completion script",
            {"[COMMAND]"},
            {formatOption("format", "What to print; text by default", {"text", "man", "bash", "zsh"}),
             outputOption("Write to this file")},
            showHelp};
}

} // namespace fw
