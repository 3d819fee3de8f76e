#include "app/help_text.h"

namespace fw {
namespace {

std::string spaced(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) {
        text += text.empty() ? word : ' ' + word;
    }
    return text;
}

std::string bashCase(const Command& command) {
    std::vector<std::string> flags{"--help"};
    std::string values;
    for (const Option& option : command.options) {
        flags.push_back("--" + option.name);
        if (option.kind == Option::Kind::Text || option.kind == Option::Kind::Count) {
            values += "        --" + option.name + (option.letter.empty() ? "" : " | -" + option.letter) + ") words='" +
                      spaced(option.choices) + "' files= ;;\n";
        }
    }
    if (command.name.empty()) {
        flags.emplace_back("--version");
    }
    return "    " + (command.name.empty() ? "*" : command.name) + ")\n        options='" + spaced(flags) + "'\n" +
           (values.empty() ? "" : "        case $previous in\n" + values + "        esac\n") + "        ;;\n";
}

/// For use between single quotes, and there inside a specification of `_arguments`.
std::string zshEscaped(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        const bool special = letter == '[' || letter == ']' || letter == ':';
        escaped += letter == '\'' ? R"('\'')" : special ? std::string{'\\', letter} : std::string(1, letter);
    }
    return escaped;
}

std::string zshArguments(const Command& command) {
    std::string text = "_arguments '--help[Show help]'";
    for (const Option& option : command.options) {
        std::string rest = '[' + zshEscaped(option.help) + ']';
        if (option.kind != Option::Kind::Flag) {
            const std::string words = option.choices.empty() ? " " : '(' + spaced(option.choices) + ')';
            rest += ':' + option.valueName + ':' + (option.kind == Option::Kind::File ? "_files" : words);
        }
        text += std::string(" \\\n        '") + (option.use == Option::Use::Repeatable ? "*--" : "--") + option.name +
                rest + '\'';
        if (!option.letter.empty()) {
            text += " '-" + option.letter + rest + '\'';
        }
    }
    return text + " '*:file:_files'";
}

} // namespace

std::string bashCompletion(CommandList commands) {
    std::vector<std::string> names;
    std::string cases;
    std::string fallback;
    for (const Command& command : commands) {
        if (command.name.empty()) {
            fallback = bashCase(command);
        } else {
            names.push_back(command.name);
            cases += bashCase(command);
        }
    }
    return R"(_framewalk() {
    local current=$2 previous=$3 options= words= files=yes
    if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then
        words=')" +
           spaced(names) + R"('
    fi
    case ${COMP_WORDS[1]} in
)" + cases +
           fallback +
           R"(    esac
    if [[ $current == -* ]]; then
        words=$options files=
    fi
    mapfile -t COMPREPLY < <(
        compgen -W "$words" -- "$current"
        [[ -z $files ]] || compgen -f -- "$current"
    )
}
complete -o filenames -F _framewalk framewalk
)";
}

std::string zshCompletion(CommandList commands) {
    std::string names;
    std::string cases;
    std::string fallback;
    for (const Command& command : commands) {
        if (command.name.empty()) {
            fallback = "*)\n    " + zshArguments(command) + " '--version[Show the version]'\n    ;;\n";
        } else {
            names += "    '" + command.name + ':' + zshEscaped(command.summary) + "'\n";
            cases +=
                command.name + ")\n    shift words\n    ((CURRENT--))\n    " + zshArguments(command) + "\n    ;;\n";
        }
    }
    return "#compdef framewalk\n\nlocal -a subcommands=(\n" + names + R"()
if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
    _describe command subcommands
    _files
    return
fi
case $words[2] in
)" + cases +
           fallback + "esac\n";
}

} // namespace fw
