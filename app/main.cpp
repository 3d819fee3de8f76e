#include "app/commands.h"
#include "app/help_text.h"
#include "core/base/text.h"
#include "serialization/project/project_file.h"

#include <csignal>
#include <iostream>

#ifdef _WIN32
#include <QCoreApplication>
#include <fcntl.h>
#include <io.h>
#endif

namespace fw {
namespace {

/// Also sets up the process's output.
std::vector<std::string> startUp(int argc, char** argv) {
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
    const QCoreApplication application(argc, argv); // `argv` is not UTF-8 here.
    std::vector<std::string> words;
    for (const QString& word : QCoreApplication::arguments().mid(1)) {
        words.push_back(word.toStdString());
    }
    return words;
#else
    std::signal(SIGXFSZ, SIG_IGN); // A file size limit then fails a write, as a full disk does, and we can clean up.
    return {argv + std::min(argc, 1), argv + argc};
#endif
}

/// A bare word that is no file is a mistyped command, and should not open a window.
bool looksLikeCommand(const std::string& word) {
    std::error_code ignored;
    return word.find_first_of("./\\") == std::string::npos && !word.starts_with('-') &&
           !std::filesystem::exists(pathFromUtf8(word), ignored);
}

ExitCode dispatch(std::vector<std::string> words, char* program) {
    const std::vector<Command> commands = allCommands();
    const std::string first = words.empty() ? "" : words.front();
    if (first == "--version" || first == "-V") {
        std::cout << "framewalk " FRAMEWALK_VERSION "\n";
        return ExitCode::Fine;
    }
    const Command* command = first.empty() ? nullptr : findCommand(commands, first);
    if (command != nullptr) {
        words.erase(words.begin());
    } else if (!first.empty() && looksLikeCommand(first)) {
        return wrongUsage(unknownCommandText(commands, first));
    } else {
        command = findCommand(commands, "");
    }
    auto arguments = parseArguments(*command, words);
    if (arguments && arguments->has("help")) {
        std::cout << (command->name.empty() ? programHelp(commands) : commandHelp(*command));
        return ExitCode::Fine;
    }
    if (!arguments) {
        return wrongUsage(arguments.error().message + (command->name.empty() ? "" : "; usage: " + usageOf(*command)));
    }
    arguments->program = program;
    if (!command->operands.empty() && command->operands.front() == "SCENE") {
        const auto scene = sceneFileOf(pathFromUtf8(arguments->operands.front()));
        if (!scene) {
            return fail(scene.error());
        }
        arguments->operands.front() = pathToUtf8(*scene);
    }
    return command->run(*arguments);
}

} // namespace
} // namespace fw

int main(int argc, char** argv) {
    fw::ExitCode code = fw::ExitCode::Fine;
    try {
        code = fw::dispatch(fw::startUp(argc, argv), argv[0]);
    } catch (const std::bad_alloc&) {
        code = fw::fail(fw::failure("out of memory"));
    } catch (const std::exception& error) {
        code = fw::fail(fw::failure(error.what()));
    }
    if (!std::cout.flush()) {
        code = fw::fail(fw::failure("cannot write to standard output"));
    }
    return static_cast<int>(code);
}
