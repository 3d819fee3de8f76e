#include "serialization/json/property_reader.h"

#include "core/base/text.h"
#include "serialization/json/json_text.h"

#include <algorithm>

namespace fw {
namespace {

void readArgument(const ValueReader& in, const JsonNode& node, Action& action) {
    const std::string_view name = node.key;
    if (name == "target") {
        if (in.readReference(node, action.target) && node.isString() && action.target.empty()) {
            in.warn(node.offset, R"(an empty "target" means the object itself, as "$self" does)");
        }
    } else if (name == "prefab") {
        in.read(node, action.prefab);
    } else if (name == "parent") {
        in.readReference(node, action.parent);
    } else if (name == "position") {
        in.read(node, action.position);
    } else if (name == "rotation") {
        in.read(node, action.rotation);
    } else if (name == "scale") {
        in.read(node, action.scale);
    } else if (name == "properties") {
        action.properties =
            in.expectObject(node, "an object with a value for each property") ? freeFieldsFrom(node) : Fields();
    } else if (name == "scene") {
        FilePath file;
        readPath(in, node, file);
        action.scene = std::move(file.path);
    } else if (name == "enabled") {
        in.read(node, action.enabled);
    } else if (name == "keepChildren") {
        in.read(node, action.keepChildren);
    } else if (name == "component") {
        in.read(node, action.component);
    } else if (name == "event") {
        in.read(node, action.event);
    } else if (name == "value") {
        action.value = freeValueFrom(node);
    } else if (name == "slot") {
        in.read(node, action.slot);
    } else if (name == "frames") {
        in.read(node, action.frames);
    }
}

Conditions readConditions(const ValueReader& in, const JsonNode& node) {
    Conditions when;
    if (!node || !in.expectObject(node, "an object with conditions")) {
        return when;
    }
    for (const JsonNode& member : node) {
        if (member.key == "frame") {
            in.read(member, when.frame);
        } else if (member.key == "every") {
            in.read(member, when.every, FrameNumber{1});
        } else if (member.key == "event") {
            in.read(member, when.event);
        } else if (member.key == "slot") {
            in.read(member, when.slot);
        } else if (member.key == "key") {
            in.read(member, when.key);
        } else {
            in.keepUnknown(member, fieldsOf(FilePart::Conditions), when.unknown);
        }
    }
    return when;
}

Rule readRule(const ValueReader& in, const JsonNode& node) {
    Rule rule;
    if (!in.expectObject(node, R"(a rule, such as {"on": "update", "do": "remove"})")) {
        return rule;
    }
    in.readName(in.require(node, "on"), rule.on);
    rule.when = readConditions(in, node["if"]);
    if (auto action = readAction(in, node)) {
        rule.action = std::move(*action);
        in.keepUnknownMembers(node, fieldsOf(rule.action.kind), rule.unknown);
    }
    return rule;
}

std::optional<Value> readRules(const ValueReader& in, const JsonNode& node) {
    if (!in.expectArray(node, "an array of rules")) {
        return std::nullopt;
    }
    RuleList rules;
    for (const JsonNode& element : node) {
        if (in.isErrorLimitReached()) {
            return std::nullopt;
        }
        rules.push_back(readRule(in.aboutRule(static_cast<int>(rules.size())), element));
    }
    return rules;
}

std::optional<Value> readCallbacks(const ValueReader& in, const JsonNode& node) {
    if (!in.expectArray(node, "an array of callback names")) {
        return std::nullopt;
    }
    CallbackSet callbacks;
    for (JsonNode name : node) {
        name.key = node.key;
        if (Callback callback{}; in.readName(name, callback)) {
            callbacks.add(callback);
        }
    }
    return callbacks;
}

std::optional<Value> readColor(const ValueReader& in, const JsonNode& node) {
    if (const auto color = Color::fromHex(node.stringOr(""))) {
        return *color;
    }
    in.expected(node, R"(a colour as "#rrggbb")");
    return std::nullopt;
}

template <class T>
std::optional<Value> readPlain(const ValueReader& in, const JsonNode& node) {
    T value{};
    return in.read(node, value) ? std::optional<Value>(std::move(value)) : std::nullopt;
}

template <class Reference>
std::optional<Value> readReferenceTo(const ValueReader& in, const JsonNode& node) {
    std::string name;
    return in.readReference(node, name) ? std::optional<Value>(Reference{std::move(name)}) : std::nullopt;
}

std::optional<Value> readOfKind(const ValueReader& in, const JsonNode& node, const PropertyInfo& property) {
    switch (property.kind) {
    case PropertyKind::Bool:
        return readPlain<bool>(in, node);
    case PropertyKind::Number:
    case PropertyKind::Integer:
        return readPlain<double>(in, node);
    case PropertyKind::Text:
    case PropertyKind::Code:
        return readPlain<std::string>(in, node);
    case PropertyKind::Choice: {
        const std::vector<std::string_view> choices(property.choices.begin(), property.choices.end());
        return in.readChoice(node, choices) ? std::optional<Value>(std::string(node.text)) : std::nullopt;
    }
    case PropertyKind::Vector:
        return readPlain<DVec3>(in, node);
    case PropertyKind::Rect:
        return readPlain<DVec4>(in, node);
    case PropertyKind::Color:
        return readColor(in, node);
    case PropertyKind::Object:
        return readReferenceTo<ObjectRef>(in, node);
    case PropertyKind::Prefab:
        return readReferenceTo<PrefabRef>(in, node);
    case PropertyKind::File: {
        FilePath file;
        return readPath(in, node, file) ? std::optional<Value>(std::move(file)) : std::nullopt;
    }
    case PropertyKind::Callbacks:
        return readCallbacks(in, node);
    case PropertyKind::Rules:
        return readRules(in, node);
    case PropertyKind::Fields:
        break;
    }
    return in.expectObject(node) ? std::optional<Value>(freeFieldsFrom(node)) : std::nullopt;
}

} // namespace

std::optional<Value> readPropertyValue(const ValueReader& in, const JsonNode& node, const PropertyInfo& property) {
    auto value = readOfKind(in, node, property);
    if (!value) {
        return value;
    }
    if (const auto valid = property.validate(*value); !valid) {
        in.fail(node.offset, inQuotes(property.name) + ": " + valid.error().message);
        return std::nullopt;
    }
    return value;
}

std::optional<Action> readAction(const ValueReader& in, const JsonNode& object) {
    Action action;
    if (!in.readName(in.require(object, "do"), action.kind)) {
        return std::nullopt;
    }
    for (const JsonNode& member : object) {
        if (isListed(argumentsOf(action.kind), member.key)) {
            readArgument(in, member, action);
        }
    }
    return action;
}

bool readPath(const ValueReader& in, const JsonNode& node, FilePath& out) {
    if (!in.readReference(node, out.path)) {
        return false;
    }
    if (out.path.find('\0') != std::string::npos) {
        return in.fail(node.offset, inQuotes(node.key) + ": a path cannot contain a zero character");
    }
    if (out.path.find('\\') != std::string::npos) {
        std::replace(out.path.begin(), out.path.end(), '\\', '/');
        in.warn(node.offset, R"(paths use "/", so this one is read as )" + inQuotes(out.path));
    }
    return true;
}

} // namespace fw
