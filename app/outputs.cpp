#include "app/outputs.h"

#include "core/base/replace_file.h"
#include "core/base/text.h"

#include <iostream>

namespace fw {

Option outputOption(std::string help) {
    return {"output", Option::Kind::File, "FILE", std::move(help), Option::Use::Optional, "o"};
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

} // namespace fw
