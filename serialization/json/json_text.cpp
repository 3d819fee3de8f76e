#include "serialization/json/json_text.h"

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "serialization/json/value_writer.h"

#include <algorithm>
#include <cmath>

namespace fw {
namespace {

// A lambda, since a search calls a function through a pointer, once for each letter.
constexpr auto needsNoEscape = [](char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
};

void appendEscaped(std::string& out, char letter) {
    constexpr std::string_view letters = "\"\\\n\r\t";
    constexpr std::string_view escapes = "\"\\nrt";
    constexpr std::string_view digits = "0123456789abcdef";
    out += '\\';
    if (const std::size_t index = letters.find(letter); index != std::string_view::npos) {
        out += escapes[index];
    } else {
        const auto byte = static_cast<unsigned char>(letter);
        out += {'u', '0', '0', digits[byte >> 4U], digits[byte & 0xFU]};
    }
}

/// As in Lua, a number with a point or an exponent is a float, however large.
std::optional<std::int64_t> largeIntegerIn(const JsonNode& node) {
    const bool large = std::abs(node.number) >= 0x1p53 && node.text.find_first_of(".eE") == std::string_view::npos;
    return large ? node.integer() : std::nullopt;
}

Value freeArrayFrom(const JsonNode& node) {
    const auto fitsVector = [&node](std::size_t index) {
        return node.element(index).isNumber() && !largeIntegerIn(node.element(index));
    };
    if (node.size == 3 && fitsVector(0) && fitsVector(1) && fitsVector(2)) {
        return DVec3(node.element(0).number, node.element(1).number, node.element(2).number);
    }
    ValueList list;
    for (const JsonNode& element : node) {
        list.push_back(freeValueFrom(element));
    }
    return list;
}

Value freeObjectFrom(const JsonNode& node) {
    if (node.size == 1 && node["object"].isString()) {
        return ObjectRef{std::string(node["object"].text)};
    }
    if (node.size == 1 && node["prefab"].isString()) {
        return PrefabRef{std::string(node["prefab"].text)};
    }
    return freeFieldsFrom(node);
}

} // namespace

void appendJsonString(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, needsNoEscape) - text.begin());
        if (length > 0) {
            out += text.substr(0, length);
        } else if (length = utf8CharacterLength(text); length == 1) {
            appendEscaped(out, text.front());
        } else {
            out += length == 0 ? "\xEF\xBF\xBD" : text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    out += '"';
}

void appendJsonNumber(std::string& out, double number) {
    out += std::isfinite(number) ? numberText(number) : "null";
}

void appendJsonValue(std::string& out, const Value& value) {
    JsonWriter json(out);
    writeFreeValue(json, value);
}

void copyNode(JsonWriter& json, const JsonNode& node) {
    if (node.isString()) {
        json.string(node.text);
    } else if (node.isArray()) {
        json.beginArray();
        for (const JsonNode& element : node) {
            copyNode(json, element);
        }
        json.end();
    } else if (node.isObject()) {
        json.beginObject();
        for (const JsonNode& member : node) {
            copyNode(json.key(member.key), member);
        }
        json.end();
    } else {
        json.raw(node ? node.text : "null");
    }
}

Opaque opaqueFrom(const JsonNode& node) {
    Opaque opaque;
    JsonWriter json(opaque.text);
    copyNode(json, node);
    return opaque;
}

Fields freeFieldsFrom(const JsonNode& node) {
    Fields fields;
    for (const JsonNode& member : node) {
        fields.push_back({std::string(member.key), freeValueFrom(member)});
    }
    return fields;
}

Value freeValueFrom(const JsonNode& node) {
    switch (node.kind) {
    case JsonNode::Kind::Bool:
        return node.boolOr(false);
    case JsonNode::Kind::Number:
        if (const auto integer = largeIntegerIn(node)) {
            return *integer;
        }
        return node.number;
    case JsonNode::Kind::String:
        return std::string(node.text);
    case JsonNode::Kind::Array:
        return freeArrayFrom(node);
    case JsonNode::Kind::Object:
        return freeObjectFrom(node);
    case JsonNode::Kind::Missing:
    case JsonNode::Kind::Null:
        break;
    }
    return {};
}

} // namespace fw
