#pragma once

#include "tests/support/files.h"

#include <vector>

namespace fw::test {

struct Outcome {
    int status = -1; ///< -1 if it crashed or hung.
    std::string out;
    std::string err;
};

/// The built program.
[[nodiscard]] std::filesystem::path programPath();

/// Runs any program in `folder`, without a display.
[[nodiscard]] Outcome runProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                                 const std::filesystem::path& folder);

/// Runs `framewalk` in `folder`, without a display.
[[nodiscard]] Outcome runProgram(const std::vector<std::string>& arguments, const std::filesystem::path& folder = ".");

} // namespace fw::test
