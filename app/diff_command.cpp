#include "app/commands.h"
#include "app/terminal_search.h"
#include "core/base/text.h"
#include "serialization/trace/trace_diff.h"

#include <iostream>

namespace fw {
namespace {

ExitCode showFirstDifference(const Arguments& arguments) {
    Result<TraceDiff> diff = Diagnostic();
    SearchProgress progress;
    searchInTerminal("Comparing", progress, [&] {
        diff = diffTraces(pathFromUtf8(arguments.operands[0]), pathFromUtf8(arguments.operands[1]), &progress);
    });
    if (progress.isCancelled()) {
        return ExitCode::Cancelled;
    }
    if (!diff) {
        return fail(diff.error());
    }
    report(diff->warnings);
    if (diff->difference.empty()) {
        std::cout << "The traces are the same: " << counted(diff->sameRecords, "record") << ".\n";
        return ExitCode::Fine;
    }
    std::cout << printable(diff->difference) << '\n';
    for (const Diagnostic& record : diff->records) {
        std::cout << printable(record.text()) << '\n';
    }
    return ExitCode::Finding;
}

} // namespace

Command diffCommand() {
    return {"diff", "Show the first difference between two traces", {"TRACE", "TRACE"}, {}, showFirstDifference};
}

} // namespace fw
