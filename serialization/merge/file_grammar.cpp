#include "serialization/merge/file_grammar.h"

#include "core/base/text.h"
#include "core/check/vocabulary.h"
#include "core/scene/overrides.h"
#include "serialization/json/value_writer.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace fw {
namespace {

using RoleKind = ValueRole::Kind;

std::string textOfDefault(const Value& value) {
    std::string text;
    JsonWriter json(text);
    writePropertyValue(json, value);
    return text;
}

RoleKind roleOfMember(RoleKind container, std::string_view key) {
    using enum ValueRole::Kind;
    static constexpr std::array<std::tuple<RoleKind, std::string_view, RoleKind>, 10> roles{{
        {File, "settings", Settings},
        {File, "accepted", Acceptances},
        {File, "prefabs", Prefabs},
        {File, "objects", Objects},
        {Object, "components", Components},
        {Object, "overrides", Overrides},
        {Object, "tags", Tags},
        {Component, "rules", Rules},
        {Component, "source", Code},
        {Override, "tags", Tags},
    }};
    for (const auto& [outer, name, inner] : roles) {
        if (name == key && (outer == container || (outer == Component && container == Override))) {
            return inner;
        }
    }
    return Other;
}

std::string canonicalNumber(std::string_view text) {
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    const bool isLargeInteger = std::abs(number) >= 0x1p53 && text.find_first_of(".eE") == std::string_view::npos;
    return isLargeInteger ? std::string(text) : numberText(number);
}

} // namespace

FileGrammar::FileGrammar(const Registry& registry) : registry_(registry) {
    const Settings usual;
    defaults_[RoleKind::File] = {
        {"description", R"("")"}, {"settings", "{}"}, {"accepted", "[]"}, {"prefabs", "{}"}, {"objects", "[]"}};
    defaults_[RoleKind::Settings] = {{"frameRate", textOfDefault(usual.frameRate)},
                                     {"fixedRate", textOfDefault(usual.fixedRate)},
                                     {"maxFixedSteps", textOfDefault(usual.maxFixedSteps)},
                                     {"gravity", textOfDefault(usual.gravity)},
                                     {"seed", textOfDefault(usual.seed)},
                                     {"flat", textOfDefault(usual.flat)}};
    defaults_[RoleKind::Object] = {{"parent", "null"},        {"prefab", "null"},     {"enabled", "true"},
                                   {"persistent", "false"},   {"tags", "[]"},         {"position", "[0, 0, 0]"},
                                   {"rotation", "[0, 0, 0]"}, {"scale", "[1, 1, 1]"}, {"components", "[]"},
                                   {"overrides", "[]"}};
    defaults_[RoleKind::Rule] = {{"if", "{}"}, {"properties", "{}"}};
    for (const ComponentType& type : registry.types()) {
        Defaults& defaults = componentDefaults_[type.name] = {{std::string(disabledField), "false"}};
        for (const PropertyInfo& property : type.properties) {
            defaults[property.name] = textOfDefault(property.defaultValue);
        }
    }
}

ValueRole FileGrammar::roleOf(const ValueRole& container, const JsonItem& item) {
    const auto detailed = [&](RoleKind kind, std::string_view key) {
        return ValueRole{kind, stringContent(memberValue(item.value, key))};
    };
    switch (container.kind) {
    case RoleKind::Prefabs:
        return {item.value.starts_with('[') ? RoleKind::Objects : RoleKind::File};
    case RoleKind::Objects:
        return {RoleKind::Object};
    case RoleKind::Components:
        return detailed(RoleKind::Component, "type");
    case RoleKind::Overrides:
        return detailed(RoleKind::Override, "property");
    case RoleKind::Rules:
        return detailed(RoleKind::Rule, "do");
    case RoleKind::Acceptances:
        return {RoleKind::Acceptance};
    case RoleKind::Override:
        return {item.key == "value" ? roleOfMember(container.kind, container.detail) : RoleKind::Other};
    default:
        return {roleOfMember(container.kind, item.key)};
    }
}

std::string_view FileGrammar::defaultOf(const ValueRole& container, const std::string& key) const {
    const auto lookUp = [&](const auto& all, const auto& which) {
        const auto defaults = all.find(which);
        return defaults != all.end() && defaults->second.contains(key) ? defaults->second.at(key) : std::string_view();
    };
    if (container.kind == RoleKind::Override) { // A Script's are laid over the prefab's one by one.
        return key == "value" && (container.detail == "properties" || container.detail == "aliases") ? "{}" : "";
    }
    return container.kind == RoleKind::Component ? lookUp(componentDefaults_, container.detail)
                                                 : lookUp(defaults_, container.kind);
}

std::ptrdiff_t FileGrammar::rankOf(const ValueRole& container, std::string_view key) const {
    std::vector<std::string_view> keys; // The empty one stands for all that are unknown.
    if (container.kind == RoleKind::File) {
        keys = {"format", "version", "description", "", "settings", "accepted", "prefabs", "objects"};
    } else if (container.kind == RoleKind::Object) {
        keys = {"id",       "name",     "parent", "prefab", "enabled",   "persistent", "tags",
                "position", "rotation", "scale",  "",       "overrides", "components"};
    } else if (container.kind == RoleKind::Settings) {
        keys.assign(fieldsOf(FilePart::Settings).begin(), fieldsOf(FilePart::Settings).end());
    } else if (const auto* type = container.kind == RoleKind::Component ? registry_.find(container.detail) : nullptr) {
        keys = fieldsOf(*type);
    }
    const auto found = std::ranges::find(keys, key);
    return (found != keys.end() ? found : std::ranges::find(keys, "")) - keys.begin();
}

std::string FileGrammar::identityOf(const ValueRole& container, const JsonItem& item) const {
    const auto members = [&](std::initializer_list<std::string_view> keys) {
        std::string identity;
        for (const std::string_view key : keys) {
            identity += canonical(memberValue(item.value, key), {}) + '\n';
        }
        return identity;
    };
    switch (container.kind) {
    case RoleKind::Components:
        if (const ComponentType* type = registry_.find(roleOf(container, item).detail); type && type->single) {
            return '\n' + type->name;
        }
        [[fallthrough]];
    case RoleKind::Objects:
        return stringContent(memberValue(item.value, "id"));
    case RoleKind::Overrides:
        return members({"object", "component", "property"});
    case RoleKind::Acceptances:
        return members({"code", "objects", "about"});
    case RoleKind::Tags:
        return canonical(item.value, {});
    case RoleKind::Rules:
        return {};
    default:
        return '"' + item.key;
    }
}

bool FileGrammar::holdsId(const ValueRole& container, const std::string& key) const {
    const ComponentType* type = container.kind == RoleKind::Component ? registry_.find(container.detail) : nullptr;
    const PropertyInfo* property = type != nullptr ? type->findProperty(key) : nullptr;
    return (property != nullptr && property->kind == PropertyKind::Object) ||
           (container.kind == RoleKind::Rule && (key == "target" || key == "parent"));
}

std::string FileGrammar::canonical(std::string_view value, const ValueRole& role) const {
    std::vector<std::string> parts;
    if (value.starts_with('{')) {
        for (const auto& [key, member] : canonicalMembers(value, role)) {
            parts.push_back(stringLiteral(key) + ": " + member);
        }
        return '{' + joined(parts) + '}';
    }
    if (value.starts_with('[')) {
        for (const JsonItem& item : splitItems(value).items) {
            parts.push_back(canonical(item.value, role.isList() ? roleOf(role, item) : ValueRole()));
        }
        return '[' + joined(parts) + ']';
    }
    const bool isNumber = value.find_first_of("-0123456789") == 0;
    return value.starts_with('"') ? stringLiteral(stringContent(value))
           : isNumber             ? canonicalNumber(value)
                                  : std::string(value);
}

std::map<std::string, std::string> FileGrammar::canonicalMembers(std::string_view object, const ValueRole& role) const {
    std::map<std::string, std::string> members;
    for (const JsonItem& item : splitItems(object.starts_with('{') ? object : "").items) {
        if (std::string text = canonical(item.value, roleOf(role, item)); text != defaultOf(role, item.key)) {
            members.emplace(item.key, std::move(text));
        }
    }
    return members;
}

} // namespace fw
