#pragma once

#include "serialization/json/json_node.h"

// How the fields of a trace's records are read. Other engines print numbers and flags as text too.

namespace fw {

inline constexpr std::int64_t highestTraceFrame = std::int64_t{1} << 40U;

/// Of `11`, `11.5` or `"11.5"`.
[[nodiscard]] std::optional<double> traceNumber(const JsonNode& node);
/// Of `11`, `11.0`, `"11"` or `"11.0"`. Exact.
[[nodiscard]] std::optional<std::int64_t> traceInteger(const JsonNode& node);
/// Of `true`, `"true"`, `"True"` or `1`, and their opposites.
[[nodiscard]] std::optional<bool> traceFlag(const JsonNode& node);
/// An id or a name. It may be given as a number: `7`, `7.0` and `"7"` are the same. Empty for anything else.
[[nodiscard]] std::string traceWord(const JsonNode& node);
/// The same without a copy, unless it is a number, which is then spelt in `spare`.
[[nodiscard]] inline std::string_view traceWord(const JsonNode& node, std::string& spare) {
    return node.isNumber() ? spare = traceWord(node) : node.stringOr({});
}
[[nodiscard]] inline bool hasTraceWord(const JsonNode& node) {
    return node.isNumber() || !node.stringOr({}).empty();
}

/// How a trace names an object whose id another has taken since: `player~1` for the first that had it.
[[nodiscard]] inline std::string earlierId(std::string_view id, int number) {
    return std::string(id) + '~' + std::to_string(number);
}

/// Its `phase`, or a name for the one phase of a trace that gives none.
[[nodiscard]] std::string phaseNameOf(const JsonNode& record);

/// One spelling for all that mean the same, whatever their spacing, their keys' order and the form of their numbers.
[[nodiscard]] std::string canonicalJson(const JsonNode& node);
/// The same for a field of a record, where text may stand for a number or a flag.
[[nodiscard]] std::string canonicalField(const JsonNode& field);

} // namespace fw
