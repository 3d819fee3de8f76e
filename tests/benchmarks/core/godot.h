#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace fw::bench {

using Figures = std::map<std::string, double>;

/// Runs a program in a scratch folder, and gives the numbers of the JSON line that it prints. Nothing if the program is
/// not installed. Throws if it fails, or if the line says that its result is not `valid`.
[[nodiscard]] std::optional<Figures> figuresFrom(const std::vector<std::string>& command);

/// As `figuresFrom`, for a script in tests/benchmarks/godot.
[[nodiscard]] std::optional<Figures> runGodot(const std::string& script,
                                              const std::vector<std::string>& arguments = {});

} // namespace fw::bench
