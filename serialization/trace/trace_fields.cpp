#include "serialization/trace/trace_fields.h"

#include "core/base/text.h"
#include "serialization/json/json_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

namespace fw {
namespace {

/// The number that a string spells, or else the node as it is. It has no descendants.
JsonNode asTraceNumber(const JsonNode& node) {
    JsonNode number = node;
    if (node.isString()) {
        number.text.remove_prefix(std::min(node.text.find_first_not_of(" +"), node.text.size()));
        number.text.remove_suffix(number.text.size() - (number.text.find_last_not_of(' ') + 1));
        const char* end = number.text.data() + number.text.size();
        const auto read = std::from_chars(number.text.data(), end, number.number);
        if (read.ec == std::errc() && read.ptr == end && std::isfinite(number.number)) {
            number.kind = JsonNode::Kind::Number;
        }
    }
    return number;
}

std::string canonicalNumber(const JsonNode& number) {
    if (const auto whole = number.integer()) {
        return std::to_string(*whole);
    }
    // A double cannot tell long whole numbers apart, such as addresses used for ids.
    return number.text.find_first_not_of("-0123456789") == std::string_view::npos ? std::string(number.text)
                                                                                  : numberText(number.number);
}

std::string quotedJson(std::string_view text) {
    std::string json;
    appendJsonString(json, text);
    return json;
}

template <class Spell>
std::string canonicalItems(const JsonNode& node, Spell spell) {
    std::vector<std::string> items;
    for (const JsonNode& item : node) {
        items.push_back(node.isObject() ? quotedJson(item.key) + ": " + spell(item) : spell(item));
    }
    if (node.isObject()) {
        std::ranges::sort(items);
    }
    std::string text = node.isObject() ? "{" : "[";
    for (const std::string& item : items) {
        text.append(text.size() > 1 ? ", " : "").append(item);
    }
    return text + (node.isObject() ? "}" : "]");
}

std::string canonicalOrNumber(const JsonNode& node) {
    const JsonNode number = asTraceNumber(node);
    return number.isNumber() ? canonicalNumber(number) : canonicalJson(node);
}

} // namespace

std::optional<double> traceNumber(const JsonNode& node) {
    const JsonNode number = asTraceNumber(node);
    return number.isNumber() ? std::optional(number.number) : std::nullopt;
}

std::optional<std::int64_t> traceInteger(const JsonNode& node) {
    return node.isString() ? asTraceNumber(node).integer() : node.integer();
}

std::optional<bool> traceFlag(const JsonNode& node) {
    if (node.text == "true" || node.text == "True" || traceInteger(node) == 1) {
        return true;
    }
    if (node.text == "false" || node.text == "False" || traceInteger(node) == 0) {
        return false;
    }
    return std::nullopt;
}

std::string traceWord(const JsonNode& node) {
    return node.isNumber() ? canonicalNumber(node) : std::string(node.stringOr({}));
}

std::string phaseNameOf(const JsonNode& record) {
    const std::string name = traceWord(record["phase"]);
    return name.empty() ? "frame" : name;
}

std::string canonicalJson(const JsonNode& node) {
    if (node.isArray() || node.isObject()) {
        return canonicalItems(node, canonicalJson);
    }
    return node.isNumber() ? canonicalNumber(node) : node.isString() ? quotedJson(node.text) : std::string(node.text);
}

std::string canonicalField(const JsonNode& field) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::find(keys, field.key) != keys.end();
    };
    if (isOneOf({"seq", "frame", "by", "cause", "inside", "component", "slot", "frames", "count", "source"})) {
        return canonicalOrNumber(field);
    }
    if (isOneOf({"position", "at"}) && field.isArray()) {
        return canonicalItems(field, canonicalOrNumber);
    }
    if (isOneOf({"enabled", "selfEnabled", "keepChildren", "down"}) && traceFlag(field)) {
        return traceFlag(field) == true ? "true" : "false";
    }
    if (isOneOf({"object", "parent", "sender", "other", "camera", "subject"}) && field.isNumber()) {
        return quotedJson(traceWord(field));
    }
    return canonicalJson(field);
}

} // namespace fw
