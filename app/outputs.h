#pragma once

#include "app/command.h"
#include "core/debug/history/history.h"
#include "serialization/output/output_check.h"

// What the commands that write a file or report on a run have in common.

namespace fw {

[[nodiscard]] Option outputOption(std::string help); ///< `-o FILE`, which is optional.
[[nodiscard]] Option formatOption(std::string name, std::string help, std::vector<std::string> choices);

/// Reports, and gives the status to end with, if the file that `option` names must not be written: it is one of
/// `inputs`, the recording or a plugin, or it holds something of another kind.
[[nodiscard]] std::optional<ExitCode> refuseOutput(const Arguments& arguments, std::string_view option, OutputKind kind,
                                                   InputFiles inputs = {});

/// Writes a result to the file, in one step, or to standard output if its name is `-`.
[[nodiscard]] Result<void> writeOutput(const std::string& name, std::string_view bytes);

/// `refuseOutput`, then `writeOutput`, for a command whose one result goes to `outputOption`.
[[nodiscard]] ExitCode printResult(const Arguments& arguments, OutputKind kind, std::string_view text);

/// Prints a run's errors on standard error.
void reportErrors(const std::vector<Problem>& errors, const std::string& file);

} // namespace fw
