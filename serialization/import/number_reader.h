#pragma once

#include "serialization/json/json_node.h"

#include <framewalk/transform.h>

#include <set>

namespace fw {

/// Reads a source's numbers, small enough to multiply, and remembers those that it could not take as they stand. One
/// that is read many times counts once. The nodes must outlive it.
class NumberReader {
public:
    static constexpr double largest = 1e12;

    // These give the fallback for what is missing, or is no number.

    [[nodiscard]] double number(const JsonNode& node, double fallback = 0);
    [[nodiscard]] DVec3 vector(const JsonNode& node, DVec3 fallback = DVec3(0));
    [[nodiscard]] DVec4 fourNumbers(const JsonNode& node, DVec4 fallback);
    /// For a number within a string of the source.
    [[nodiscard]] double parse(std::string_view text, double fallback);

    [[nodiscard]] std::size_t clampedCount() const { return clamped_.size(); }
    [[nodiscard]] std::size_t unreadableCount() const { return unreadable_.size(); }

private:
    [[nodiscard]] double bounded(double number, const void* place);

    std::set<const void*> clamped_;
    std::set<const void*> unreadable_;
};

} // namespace fw
