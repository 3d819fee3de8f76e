#include "serialization/trace/value_json.h"

#include "serialization/json/json_text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fw {
namespace {

constexpr std::array<std::string_view, 11> valueTags{"object", "prefab", "color", "file",   "rect", "callbacks",
                                                     "opaque", "number", "list",  "vector", "table"};

void appendExactNumber(std::string& out, double number) {
    if (!std::isfinite(number)) {
        out += std::isnan(number) ? R"({"number":"nan"})" : number > 0 ? R"({"number":"inf"})" : R"({"number":"-inf"})";
    } else if (number == 0 && std::signbit(number)) {
        out += "-0.0"; // Parsers read `-0` as the integer 0.
    } else {
        appendJsonNumber(out, number);
    }
}

void appendItems(std::string& out, std::span<const Value> items) {
    out += '[';
    for (const Value& item : items) {
        appendTraceValue(out += &item == items.data() ? "" : ", ", item);
    }
    out += ']';
}

/// Writes what `write` gives, under that tag if there is one.
template <class Write>
void appendTagged(std::string& out, std::string_view tag, Write write) {
    if (!tag.empty()) {
        out.append("{\"").append(tag).append("\":");
    }
    write();
    out += tag.empty() ? "" : "}";
}

bool isPlainNumber(const Value& value) {
    return value.as<double>() != nullptr && !value.largeInteger();
}

std::optional<Value> taggedValueFrom(const JsonNode& inner) {
    const std::string text(inner.text);
    if (inner.isString()) {
        if (inner.key == "object" || inner.key == "prefab") {
            return inner.key == "object" ? Value(ObjectRef{text}) : Value(PrefabRef{text});
        }
        if (inner.key == "file" || inner.key == "opaque") {
            return inner.key == "file" ? Value(FilePath{text}) : Value(Opaque{text});
        }
        if (const auto color = inner.key == "color" ? Color::fromHex(text) : std::nullopt) {
            return *color;
        }
        if (inner.key == "number" && (text == "nan" || text == "inf" || text == "-inf")) {
            return text == "nan" ? std::nan("") : text == "inf" ? HUGE_VAL : -HUGE_VAL;
        }
    }
    if (inner.key == "table" && inner.isObject()) {
        return traceFieldsFrom(inner);
    }
    if (!inner.isArray() || std::ranges::find(valueTags, inner.key) == valueTags.end()) {
        return std::nullopt;
    }
    ValueList items;
    CallbackSet callbacks;
    for (const JsonNode& item : inner) {
        items.push_back(traceValueFrom(item));
        if (const auto callback = fromName<Callback>(item.text)) {
            callbacks.add(*callback);
        }
    }
    const auto number = [&](std::size_t index) { return isPlainNumber(items[index]) ? *items[index].as<double>() : 0; };
    if (inner.key == "vector" && items.size() == 3) {
        return DVec3(number(0), number(1), number(2));
    }
    if (inner.key == "rect" && items.size() == 4) {
        return DVec4(number(0), number(1), number(2), number(3));
    }
    if (inner.key == "callbacks") {
        return callbacks;
    }
    return inner.key == "list" ? std::optional<Value>(std::move(items)) : std::nullopt;
}

} // namespace

void appendTraceValue(std::string& out, const Value& value) {
    if (isPlainNumber(value)) {
        appendExactNumber(out, *value.as<double>());
    } else if (const auto* vector = value.as<DVec3>()) {
        const bool finite = std::isfinite(vector->x) && std::isfinite(vector->y) && std::isfinite(vector->z);
        appendTagged(out, finite ? "" : "vector", [&] {
            appendItems(out, std::array<Value, 3>{vector->x, vector->y, vector->z});
        });
    } else if (const auto* list = value.as<ValueList>()) {
        const bool looksLikeVector = list->size() == 3 && std::ranges::all_of(*list, isPlainNumber);
        appendTagged(out, looksLikeVector ? "list" : "", [&] { appendItems(out, *list); });
    } else if (const auto* fields = value.as<Fields>()) {
        const bool looksTagged = fields->size() == 1 && std::ranges::count(valueTags, fields->front().name) > 0;
        appendTagged(out, looksTagged ? "table" : "", [&] { appendTraceFields(out, *fields); });
    } else if (const auto* opaque = value.as<Opaque>()) {
        appendTagged(out, "opaque", [&] { appendJsonString(out, opaque->text); });
    } else {
        const char* tag = value.as<Color>() != nullptr         ? "color"
                          : value.as<FilePath>() != nullptr    ? "file"
                          : value.as<DVec4>() != nullptr       ? "rect"
                          : value.as<CallbackSet>() != nullptr ? "callbacks"
                                                               : "";
        appendTagged(out, tag, [&] { appendJsonValue(out, value); });
    }
}

void appendTraceFields(std::string& out, const Fields& fields) {
    out += '{';
    for (const Field& field : fields) {
        appendJsonString(out += &field == fields.data() ? "" : ",", field.name);
        appendTraceValue(out += ':', field.value);
    }
    out += '}';
}

Value traceValueFrom(const JsonNode& node) {
    if (node.isObject()) {
        auto tagged = node.size == 1 ? taggedValueFrom(*node.begin()) : std::nullopt;
        return tagged ? std::move(*tagged) : traceFieldsFrom(node);
    }
    bool allNumbers = true;
    for (const JsonNode& item : node) {
        allNumbers = allNumbers && item.isNumber();
    }
    if (allNumbers) { // Also what is no array.
        return freeValueFrom(node);
    }
    ValueList items;
    for (const JsonNode& item : node) {
        items.push_back(traceValueFrom(item));
    }
    return items;
}

Fields traceFieldsFrom(const JsonNode& object) {
    Fields fields;
    for (const JsonNode& member : object) {
        if (object.isObject()) {
            fields.push_back({std::string(member.key), traceValueFrom(member)});
        }
    }
    return fields;
}

} // namespace fw
