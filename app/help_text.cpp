#include "app/help_text.h"

#include "core/base/text.h"

#include <algorithm>

namespace fw {
namespace {

using HelpRows = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view aboutText =
    "Framewalk is a scene editor and lifecycle debugger. It steps a scene by frame, phase or callback,\n"
    "forwards and back, and shows who spawned, enabled or deleted what.\n";

HelpRows exitStatusRows() {
    return {{"0", "Fine, also with warnings"},
            {"1", "Bad input, a script error, or an output that could not be written"},
            {"2", "Wrong usage"},
            {"3", "analyze, races or diff found something, or merge has a conflict"},
            {"130", "A search was cancelled before it found anything"}};
}

std::string valueText(const Option& option) {
    std::string text;
    for (const std::string& choice : option.choices) {
        text += (text.empty() ? " " : "|") + choice;
    }
    return text.empty() && option.kind != Option::Kind::Flag ? ' ' + option.valueName : text;
}

HelpRows optionRows(const Command& command) {
    HelpRows rows;
    for (const Option& option : command.options) {
        const std::string letter = option.letter.empty() ? "" : '-' + option.letter + ", ";
        rows.emplace_back(letter + "--" + option.name + valueText(option), option.help);
    }
    return rows;
}

std::string helpTable(const std::string& title, const HelpRows& rows) {
    std::size_t width = 0;
    for (const auto& [name, help] : rows) {
        width = std::max(width, name.size());
    }
    std::string text = '\n' + title + ":\n";
    for (const auto& [name, help] : rows) {
        text += "  " + name + std::string(width + 2 - name.size(), ' ') + help + '\n';
    }
    return text;
}

std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char letter : text) {
        escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    }
    return escaped;
}

std::string roffRows(const HelpRows& rows) {
    std::string text;
    for (const auto& [name, help] : rows) {
        text += ".TP\n\\fB" + roff(name) + "\\fR\n" + roff(help) + ".\n";
    }
    return text;
}

} // namespace

const Command* findCommand(CommandList commands, std::string_view name) {
    const auto found = std::find_if(commands.begin(), commands.end(), [&](auto& it) { return it.name == name; });
    return found != commands.end() ? &*found : nullptr;
}

std::string unknownCommandText(CommandList commands, std::string_view name) {
    return "unknown command " + inQuotes(name) + didYouMean(name, listNames(commands));
}

std::string usageOf(const Command& command) {
    std::string usage = command.name.empty() ? "framewalk" : "framewalk " + command.name;
    for (const std::string& operand : command.operands) {
        usage += ' ' + operand;
    }
    bool more = false;
    for (const Option& option : command.options) {
        if (option.use == Option::Use::Required) {
            usage += (option.letter.empty() ? " --" + option.name : " -" + option.letter) + valueText(option);
        } else {
            more = true;
        }
    }
    return more ? usage + " [OPTION...]" : usage;
}

std::string commandHelp(const Command& command) {
    const bool takesScene = !command.operands.empty() && command.operands.front().starts_with("SCENE");
    HelpRows rows = optionRows(command);
    rows.emplace_back("-h, --help", "Show this help");
    return "Usage: " + usageOf(command) + "\n\n" + command.summary + ".\n" +
           (takesScene ? "SCENE may also be a project's folder or its framewalk.json.\n" : "") +
           helpTable("Options", rows);
}

std::string programHelp(CommandList commands) {
    HelpRows names;
    HelpRows options;
    for (const Command& command : commands) {
        if (command.name.empty()) {
            options = optionRows(command);
        } else {
            names.emplace_back(command.name, command.summary);
        }
    }
    options.emplace_back("-h, --help", "Show this help; after a command, show that command's");
    options.emplace_back("-V, --version", "Show the version");
    return "Usage: framewalk [FILE]                 Open the editor\n"
           "       framewalk COMMAND [ARGUMENT...]\n\n" +
           std::string(aboutText) + helpTable("Commands", names) + helpTable("Options", options) +
           helpTable("Exit status", exitStatusRows());
}

std::string manualPage(CommandList commands) {
    std::string page = ".TH FRAMEWALK 1 \"\" \"Framewalk " FRAMEWALK_VERSION "\" \"User Commands\"\n"
                       ".SH NAME\nframewalk \\- scene editor and lifecycle debugger\n.SH SYNOPSIS\n.nf\n";
    for (const Command& command : commands) {
        page += roff(usageOf(command)) + '\n';
    }
    page += "framewalk \\-\\-help | \\-\\-version\n.fi\n.SH DESCRIPTION\n" + roff(aboutText) +
            ".PP\nResults go to standard output, and messages to standard error.\n.SH COMMANDS\n";
    for (const Command& command : commands) {
        page += ".SS " + roff(usageOf(command)) + '\n' + roff(command.summary) + ".\n" + roffRows(optionRows(command));
    }
    return page + ".SH EXIT STATUS\n" + roffRows(exitStatusRows()) + ".SH FILES\n" +
           roffRows({{"PREFIX/share/doc/framewalk/", "The manual, in Markdown"},
                     {"PREFIX/share/framewalk/", "Example scenes, the JSON Schema and the Lua annotations"}});
}

} // namespace fw
