#include "app/commands.h"
#include "app/inputs.h"
#include "core/base/text.h"
#include "editor/window/run_editor.h"

#include <QCoreApplication>

namespace fw {
namespace {

ExitCode openEditor(const Arguments& arguments) {
    auto registry = loadRegistry(arguments);
    if (!registry) {
        return fail(registry.error());
    }
    const auto file = arguments.operands.empty() ? std::filesystem::path() : pathFromUtf8(arguments.operands.front());
    QCoreApplication::setApplicationVersion(FRAMEWALK_VERSION);
    const auto ran = runEditor(arguments.program, std::move(*registry), file);
    return ran ? ExitCode::Fine : fail(ran.error());
}

} // namespace

Command editorCommand() {
    return {.name = "",
            .summary = "Open the editor on a scene, a saved run, a trace or another tool's level",
            .operands = {"[FILE]"},
            .options = {pluginOption()},
            .run = openEditor};
}

} // namespace fw
