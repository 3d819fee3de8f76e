#include "tests/benchmarks/core/godot.h"

#include "tests/support/files.h"

#include <nlohmann/json.hpp>

#include <sstream>
#include <sys/wait.h>

namespace fw::bench {
namespace {

std::string shellQuoted(std::string_view word) {
    std::string text = "'";
    for (const char letter : word) {
        text += letter == '\'' ? R"('\'')" : std::string(1, letter);
    }
    return text + '\'';
}

} // namespace

std::optional<Figures> figuresFrom(const std::vector<std::string>& command) {
    const test::TempFolder scratch; // Godot writes its logs where it runs.
    std::string line = "cd " + shellQuoted(scratch.path().string()) + " &&";
    for (const std::string& word : command) {
        line += ' ' + shellQuoted(word);
    }
    constexpr int notFound = 127;
    if (const int status = std::system((line + " >output 2>&1").c_str()); WEXITSTATUS(status) == notFound) {
        return std::nullopt;
    }
    const std::string output = test::readBytes(scratch.path() / "output");
    std::istringstream lines(output);
    while (std::getline(lines, line) && !line.starts_with('{')) {
    }
    const auto printed = nlohmann::json::parse(line, nullptr, false);
    if (!printed.is_object() || !printed.value("valid", true)) {
        throw std::runtime_error(command.front() + " failed:\n" + output);
    }
    Figures figures;
    for (const auto& [name, value] : printed.items()) {
        if (value.is_number()) {
            figures[name] = value;
        }
    }
    return figures;
}

std::optional<Figures> runGodot(const std::string& script, const std::vector<std::string>& arguments) {
    const auto path = test::sourceFolder() / "tests" / "benchmarks" / "godot" / script;
    // Without a fixed rate, it sleeps between frames.
    std::vector<std::string> command{"godot3-server", "--fixed-fps", "60", "-s", path.string()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return figuresFrom(command);
}

} // namespace fw::bench
