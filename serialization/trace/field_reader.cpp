#include "serialization/trace/field_reader.h"

#include "core/base/text.h"
#include "core/base/transform_math.h"
#include "serialization/trace/trace_fields.h"

namespace fw {

void FieldReader::warn(std::string message) {
    constexpr std::size_t mostWarnings = 10;
    if (++warningCount_ <= mostWarnings) {
        warnings_.push_back(lines_.here(std::move(message), Severity::Warning));
    }
}

std::vector<Diagnostic> FieldReader::warnings() const {
    std::vector<Diagnostic> all = warnings_;
    if (warningCount_ > all.size()) {
        all.push_back({Severity::Warning, lines_.fileName(), 0, 0,
                       countText(warningCount_ - all.size()) + " more lines have faults"});
    }
    return all;
}

void FieldReader::warnOfField(const JsonNode& field, const std::string& expected) {
    if (field && !field.isNull()) {
        warn(inQuotes(field.key) + " is left out: expected " + expected + ", found " + field.description());
    }
}

std::optional<std::int64_t> FieldReader::integer(const JsonNode& field, std::int64_t highest) {
    if (!field) {
        return std::nullopt;
    }
    const auto number = traceInteger(field);
    if (number && *number <= highest) {
        return *number >= 0 ? number : std::nullopt;
    }
    warnOfField(field, number ? "at most " + std::to_string(highest) : "a whole number");
    return std::nullopt;
}

std::optional<bool> FieldReader::flag(const JsonNode& field) {
    const auto on = field ? traceFlag(field) : std::nullopt;
    if (!on && field) {
        warnOfField(field, "true or false");
    }
    return on;
}

std::optional<DVec3> FieldReader::point(const JsonNode& field, double z) {
    if (!field) {
        return std::nullopt;
    }
    const auto x = traceNumber(field.element(0));
    const auto y = traceNumber(field.element(1));
    const auto third = field.size == 2 ? z : traceNumber(field.element(2));
    if (x && y && third && field.size <= 3 && fitsFloat({*x, *y, *third})) {
        return DVec3(*x, *y, *third);
    }
    warnOfField(field, "an array of two or three numbers");
    return std::nullopt;
}

} // namespace fw
