#include "serialization/json/json_node.h"

#include "core/base/text.h"

#include <charconv>
#include <cmath>

namespace fw {

std::optional<std::int64_t> JsonNode::integer() const {
    if (!isNumber()) {
        return std::nullopt;
    }
    std::int64_t exact = 0;
    const char* const last = text.data() + text.size();
    if (const auto read = std::from_chars(text.data(), last, exact); read.ptr == last) {
        return read.ec == std::errc() ? std::optional(exact) : std::nullopt;
    }
    if (number == std::floor(number) && std::abs(number) < 0x1p63) { // Such as 60.0 or 1e3.
        return static_cast<std::int64_t>(number);
    }
    return std::nullopt;
}

const JsonNode& JsonNode::element(std::size_t index) const {
    if (!isArray() || index >= size) {
        return missingJsonNode;
    }
    if (descendants == size) {
        return *(this + 1 + index);
    }
    Iterator found = begin();
    while (index-- > 0) {
        ++found;
    }
    return *found;
}

std::string JsonNode::description() const {
    switch (kind) {
    case Kind::Missing:
        return "nothing";
    case Kind::Null:
    case Kind::Bool:
        return std::string(text);
    case Kind::Number:
        return "the number " + (text.size() < 40 ? std::string(text) : numberText(number));
    case Kind::String:
        return "the string " + inQuotes(text);
    case Kind::Array:
        return size == 0 ? "an empty array" : "an array of " + countText(size);
    case Kind::Object:
        break;
    }
    return "an object";
}

} // namespace fw
