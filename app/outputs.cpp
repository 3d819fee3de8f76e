#include "app/outputs.h"

#include "core/base/replace_file.h"
#include "core/base/text.h"

#include <iostream>

namespace fw {

Option outputOption(std::string help) {
    return {"output", Option::Kind::File, "FILE", std::move(help), Option::Use::Optional, "o"};
}

Option formatOption(std::string name, std::string help, std::vector<std::string> choices) {
    return {std::move(name),   Option::Kind::Text, "FORMAT", std::move(help), Option::Use::Optional, "",
            std::move(choices)};
}

std::optional<ExitCode> refuseOutput(const Arguments& arguments, std::string_view option, OutputKind kind,
                                     InputFiles inputs) {
    if (arguments.text(option, "-") == "-") {
        return std::nullopt;
    }
    for (const char* input : {"input", "plugin"}) {
        for (const std::string& name : arguments.all(input)) {
            inputs.push_back(pathFromUtf8(name));
        }
    }
    if (const auto apart = checkNotAnInput(arguments.path(option), inputs); !apart) {
        report(apart.error());
        return ExitCode::WrongUsage;
    }
    const auto alike = checkKindOfOutput(arguments.path(option), kind);
    return alike ? std::nullopt : std::optional(fail(alike.error()));
}

Result<void> writeOutput(const std::string& name, std::string_view bytes) {
    if (name != "-") {
        return replaceAtomically(pathFromUtf8(name), bytes);
    }
    std::cout << bytes;
    return {};
}

ExitCode printResult(const Arguments& arguments, OutputKind kind, std::string_view text) {
    if (const auto refused = refuseOutput(arguments, "output", kind)) {
        return *refused;
    }
    const auto written = writeOutput(arguments.text("output", "-"), text);
    return written ? ExitCode::Fine : fail(written.error());
}

void reportErrors(const std::vector<Problem>& errors, const std::string& file) {
    std::vector<Diagnostic> lines;
    for (const Problem& error : errors) {
        std::string place = "frame " + std::to_string(error.frame) + ", " + error.phase;
        place += error.object.empty() ? "" : ", object " + inQuotes(error.object);
        place += error.message.source.empty() ? "" : ", " + error.message.source.text();
        lines.push_back(failure(place + ": " + error.message.text + " [" + error.message.code + ']', file));
    }
    report(lines);
}

} // namespace fw
