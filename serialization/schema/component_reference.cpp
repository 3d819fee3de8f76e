#include "core/base/text.h"
#include "core/base/value_text.h"
#include "serialization/json/value_writer.h"
#include "serialization/schema/schema.h"

namespace fw {
namespace {

constexpr std::string_view referenceIntroduction = R"(# Components

`framewalk schema --format markdown -o docs/components.md` generates this page from the components' descriptions.
With `--plugin LIB` it covers your own components too.

In a [scene file](formats.md) a component is `{"type": "Spin", "speed": 45}`, and every property has a default.
[Scripts](scripting.md) use the same names. A *fixed* property cannot change while the scene runs. Numbers fit a 32-bit
float.

| component | group | purpose |
| --- | --- | --- |
)";

std::string tableCell(std::string_view text) {
    std::string cell;
    for (const char letter : text) {
        cell += letter == '|' ? "\\|" : letter == '<' ? "&lt;" : std::string(1, letter == '\n' ? ' ' : letter);
    }
    return cell;
}

std::string_view firstSentence(std::string_view text) {
    const std::size_t stop = text.find(". ");
    return stop == std::string_view::npos ? text : text.substr(0, stop + 1);
}

std::string codeList(const std::vector<std::string>& names, std::string_view prefix = {}) {
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() ? "`" : ", `") + std::string(prefix) + name + '`';
    }
    return text;
}

std::string rangeText(const PropertyInfo& property) {
    constexpr double endless = std::numeric_limits<int>::max();
    const std::string from = property.min > -endless ? " from " + numberText(property.min) : "";
    return from + (property.max < endless ? (from.empty() ? " up to " : " to ") + numberText(property.max) : "");
}

std::string kindText(const PropertyInfo& property) {
    switch (property.kind) {
    case PropertyKind::Bool:
        return "boolean";
    case PropertyKind::Number:
        return "number" + rangeText(property);
    case PropertyKind::Integer:
        return "whole number" + rangeText(property);
    case PropertyKind::Text:
        return "text";
    case PropertyKind::Code:
        return "Lua source";
    case PropertyKind::Choice:
        return codeList(property.choices);
    case PropertyKind::Vector:
        return "`[x, y, z]`" + rangeText(property);
    case PropertyKind::Rect:
        return "`[x, y, w, h]`" + rangeText(property);
    case PropertyKind::Color:
        return "colour";
    case PropertyKind::Object:
        return "object id";
    case PropertyKind::Prefab:
        return "prefab name";
    case PropertyKind::File:
        return property.extensions.empty() ? "path" : "path (" + codeList(property.extensions, ".") + ')';
    case PropertyKind::Callbacks:
        return "list of callbacks";
    case PropertyKind::Rules:
        return "list of [rules](formats.md#rules)";
    case PropertyKind::Fields:
        break;
    }
    return "named [values](formats.md#values)";
}

std::string propertyRow(const PropertyInfo& property) {
    std::string usual;
    JsonWriter writer(usual);
    writePropertyValue(writer, property.defaultValue);
    return "| `" + property.name + "` | " + kindText(property) +
           (property.unit.empty() ? "" : " (" + property.unit + ')') + (property.fixed ? "; fixed" : "") + " | `" +
           tableCell(usual) + "` | " + tableCell(property.help) + " |\n";
}

std::string callbacksSentence(const ComponentType& type) {
    const std::vector<std::string> names = callbackNames(type.ops.implemented);
    const bool decidesAtRunTime = type.ops.callbacks != nullptr;
    return names.empty() || decidesAtRunTime ? "" : " Callbacks: " + codeList(names) + '.';
}

} // namespace

std::string componentReference(const Registry& registry) {
    std::string page(referenceIntroduction);
    std::string sections;
    for (const ComponentType& type : registry.types()) {
        page += "| [" + type.name + "](#" + lowerCased(type.name) + ") | " + tableCell(type.category) + " | " +
                tableCell(firstSentence(type.help)) + " |\n";
        sections += "\n## " + type.name + "\n\n" + type.help + (type.single ? " An object has at most one." : "") +
                    callbacksSentence(type) + '\n';
        if (!type.properties.empty()) {
            sections += "\n| property | value | default | meaning |\n| --- | --- | --- | --- |\n";
        }
        for (const PropertyInfo& property : type.properties) {
            sections += propertyRow(property);
        }
    }
    return page + sections;
}

} // namespace fw
