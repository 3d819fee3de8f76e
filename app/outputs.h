#pragma once

#include "app/command.h"
#include "serialization/output/output_check.h"

// What the commands that write a file have in common.

namespace fw {

[[nodiscard]] Option outputOption(std::string help); ///< `-o FILE`, which is optional.

/// Reports, and gives the status to end with, if the file that `option` names must not be written: it is one of
/// `inputs`, the recording or a plugin, or it holds something of another kind.
[[nodiscard]] std::optional<ExitCode> refuseOutput(const Arguments& arguments, std::string_view option, OutputKind kind,
                                                   InputFiles inputs = {});

/// Writes a result to the file, in one step, or to standard output if its name is `-`.
[[nodiscard]] Result<void> writeOutput(const std::string& name, std::string_view bytes);

} // namespace fw
