#include "serialization/import/number_reader.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace fw {

double NumberReader::number(const JsonNode& node, double fallback) {
    if (node.isNumber()) {
        return bounded(node.number, &node);
    }
    if (node && !node.isNull()) {
        unreadable_.insert(&node);
    }
    return fallback;
}

DVec3 NumberReader::vector(const JsonNode& node, DVec3 fallback) {
    return fourNumbers(node, DVec4(fallback, 0));
}

DVec4 NumberReader::fourNumbers(const JsonNode& node, DVec4 fallback) {
    if (node && !node.isNull() && !node.isArray()) {
        unreadable_.insert(&node);
    }
    for (int index = 0; index < 4; ++index) {
        fallback[index] = number(node.element(index), fallback[index]);
    }
    return fallback;
}

double NumberReader::parse(std::string_view text, double fallback) {
    double number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc() || std::isnan(number)) {
        unreadable_.insert(text.data());
        return fallback;
    }
    return bounded(number, text.data());
}

double NumberReader::bounded(double number, const void* place) {
    if (std::abs(number) > largest) {
        clamped_.insert(place);
    }
    return std::clamp(number, -largest, largest);
}

} // namespace fw
