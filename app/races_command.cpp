#include "app/commands.h"
#include "app/inputs.h"
#include "app/outputs.h"
#include "app/terminal_search.h"
#include "core/base/text.h"
#include "core/debug/findings/races.h"
#include "core/local/local_source.h"

#include <iostream>

namespace fw {
namespace {

ExitCode searchForRaces(const Arguments& arguments) {
    const std::string& file = arguments.operands.front();
    if (isTraceFile(pathFromUtf8(file))) {
        return fail(failure("this is a trace, and its game cannot be run again in other orders; \"framewalk analyze\" "
                            "finds the bugs that need no rerun",
                            file));
    }
    auto inputs = loadInputs(arguments, Operand::SceneOrRun);
    if (!inputs) {
        return fail(inputs.error());
    }
    inputs->setup.lastFrame = arguments.count("frames");
    Result<RaceReport> found = RaceReport();
    SearchProgress progress;
    searchInTerminal("Searching", progress, [&] {
        const auto isCancelled = [&progress] { return progress.isCancelled(); };
        found = findRaces(localSource(std::move(inputs->setup), inputs->registry, isCancelled), progress);
    });
    if (!found) {
        return fail(found.error(), file);
    }
    reportErrors(found->errors, file);
    for (const Race& race : found->races) {
        std::cout << printable(race.text()) << "\n\n";
    }
    std::cout << found->summary() << '\n';
    // An error that only some orders have is itself the finding.
    return !found->races.empty()    ? ExitCode::Finding
           : progress.isCancelled() ? ExitCode::Cancelled
           : found->errors.empty()  ? ExitCode::Fine
                                    : ExitCode::BadInput;
}

} // namespace

Command racesCommand() {
    return {"races",
            "Find results that depend on the order of siblings",
            {"SCENE"},
            {{"frames", Option::Kind::Count, "N", "Compare the load and frames 1 to N", Option::Use::Required},
             inputOption(),
             pluginOption()},
            searchForRaces};
}

} // namespace fw
