#pragma once

#include "serialization/trace/trace_lines.h"

#include <framewalk/value.h>

#include <limits>

namespace fw {

/// Reads the fields of a trace's current line. One that cannot be read gives a warning, and counts as missing.
class FieldReader {
public:
    explicit FieldReader(const TraceLines& lines) : lines_(lines) {}

    void warn(std::string message);
    /// The first few, and then how many more there were.
    [[nodiscard]] std::vector<Diagnostic> warnings() const;

    /// None for a negative number, which programs write for "none".
    std::optional<std::int64_t> integer(const JsonNode& field,
                                        std::int64_t highest = std::numeric_limits<std::int64_t>::max());
    int smallInteger(const JsonNode& field, int fallback, int highest = std::numeric_limits<int>::max()) {
        return static_cast<int>(integer(field, highest).value_or(fallback));
    }
    std::optional<bool> flag(const JsonNode& field);
    /// Of three numbers, or of two and then `z`.
    std::optional<DVec3> point(const JsonNode& field, double z = 0);

private:
    void warnOfField(const JsonNode& field, const std::string& expected);

    const TraceLines& lines_;
    std::vector<Diagnostic> warnings_;
    std::size_t warningCount_ = 0;
};

} // namespace fw
