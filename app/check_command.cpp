#include "app/commands.h"
#include "app/inputs.h"
#include "core/base/text.h"
#include "serialization/project/check_project.h"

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
    std::size_t files = 0;
    for (const std::string& file : arguments.operands) {
        const CheckedFiles checked = checkFiles(pathFromUtf8(file), *registry);
        files += checked.count;
        for (const Diagnostic& problem : checked.problems) {
            ++(problem.severity == Severity::Error ? errors : warnings);
            std::cout << lineFor(problem);
        }
    }
    if (errors + warnings > 0) {
        std::cerr << "framewalk: " << counted(errors, "error") << " and " << counted(warnings, "warning") << " in "
                  << counted(files, "file") << '\n';
    }
    return errors > 0 || (warnings > 0 && arguments.has("strict")) ? ExitCode::BadInput : ExitCode::Fine;
}

} // namespace

Command checkCommand() {
    return {"check",
            "List every problem in scenes or a project, with file, line and column",
            {"SCENE..."},
            {{"strict", Option::Kind::Flag, "", "Fail on warnings too"}, pluginOption()},
            checkScenes};
}

} // namespace fw
