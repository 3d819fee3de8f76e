#include "app/commands.h"
#include "app/inputs.h"
#include "app/outputs.h"
#include "core/base/limits.h"
#include "core/base/read_file.h"
#include "core/base/text.h"
#include "serialization/merge/merge_files.h"
#include "serialization/project/project_file.h"

#include <algorithm>
#include <iostream>

namespace fw {
namespace {

/// Git has the result put in place of OURS, so the output may be any of the three.
std::optional<ExitCode> refuseMergeOutput(const Arguments& arguments) {
    const bool isOperand = std::ranges::any_of(arguments.operands, [&](const std::string& operand) {
        return isSameFile(pathFromUtf8(operand), arguments.path("output"));
    });
    const ProjectFileKind kind = kindOfFile(arguments.path("output")); // It may have the markers of an earlier merge.
    return isOperand || kind == ProjectFileKind::Scene || kind == ProjectFileKind::Prefab
               ? std::nullopt
               : refuseOutput(arguments, "output", OutputKind::Scene);
}

ExitCode mergeVersions(const Arguments& arguments) {
    const auto registry = loadRegistry(arguments);
    if (!registry) {
        return fail(registry.error());
    }
    Versions<std::string> files;
    for (std::size_t index = 0; index < allVersions.size(); ++index) {
        auto bytes = readFileBytes(pathFromUtf8(arguments.operands[index]), limits::sceneFileBytes);
        if (!bytes) {
            return fail(bytes.error());
        }
        files[allVersions.at(index)] = std::move(*bytes);
    }
    if (const auto refused = refuseMergeOutput(arguments)) {
        return *refused;
    }
    const MergedFile merged = mergeFiles({files.base, files.ours, files.theirs}, *registry);
    if (const auto written = writeOutput(arguments.text("output", "-"), merged.bytes); !written) {
        return fail(written.error());
    }
    if (!merged.warning.empty()) {
        report({Severity::Warning, {}, 0, 0, merged.warning});
    }
    for (const std::string& conflict : merged.conflicts) {
        std::cerr << "conflict: " << printable(conflict) << '\n';
    }
    if (merged.conflicts.empty()) {
        return ExitCode::Fine;
    }
    std::cerr << "framewalk: " << counted(merged.conflicts.size(), "conflict")
              << "; the file has both sides between <<<<<<< and >>>>>>>. Keep one of each pair in a text editor\n";
    return ExitCode::Finding;
}

} // namespace

Command mergeCommand() {
    return {"merge",
            "Merge two branches' changes to a scene or a prefab file",
            {"BASE", "OURS", "THEIRS"},
            {outputOption("Write the result here, which may be OURS; standard output by default"), pluginOption()},
            mergeVersions};
}

} // namespace fw
