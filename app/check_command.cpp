#include "app/commands.h"
#include "app/inputs.h"
#include "core/base/text.h"
#include "serialization/scene/check_file.h"

#include <iostream>

namespace fw {
namespace {

ExitCode checkScenes(const Arguments& arguments) {
    const auto registry = loadRegistry(arguments);
    if (!registry) {
        return fail(registry.error());
    }
    std::size_t errors = 0;
    std::size_t warnings = 0;
    for (const std::string& file : arguments.operands) {
        for (const Diagnostic& problem : checkSceneFile(pathFromUtf8(file), *registry)) {
            ++(problem.severity == Severity::Error ? errors : warnings);
            std::cout << lineFor(problem);
        }
    }
    if (errors + warnings > 0) {
        std::cerr << "framewalk: " << counted(errors, "error") << " and " << counted(warnings, "warning") << " in "
                  << counted(arguments.operands.size(), "scene") << '\n';
    }
    return errors > 0 || (warnings > 0 && arguments.has("strict")) ? ExitCode::BadInput : ExitCode::Fine;
}

} // namespace

Command checkCommand() {
    return {"check",
            "List every problem in scenes, with file, line and column",
            {"SCENE..."},
            {{"strict", Option::Kind::Flag, "", "Fail on warnings too"}, pluginOption()},
            checkScenes};
}

} // namespace fw
