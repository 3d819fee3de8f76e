#include "core/world/property_changes.h"

#include "core/base/text.h"
#include "core/scene/script_data.h"

#include <algorithm>

namespace fw {
namespace {

std::optional<Value> rectIn(const ValueList& list) {
    const auto isNumber = [](const Value& item) { return item.as<double>() != nullptr; };
    if (list.size() != 4 || !std::ranges::all_of(list, isNumber)) {
        return std::nullopt;
    }
    return DVec4(*list[0].as<double>(), *list[1].as<double>(), *list[2].as<double>(), *list[3].as<double>());
}

std::optional<Value> callbacksIn(const ValueList& list) {
    CallbackSet callbacks;
    for (const Value& item : list) {
        const auto* name = item.as<std::string>();
        const auto callback = name != nullptr ? fromName<Callback>(*name) : std::nullopt;
        if (!callback) {
            return std::nullopt;
        }
        callbacks.add(*callback);
    }
    return callbacks;
}

} // namespace

Result<const PropertyInfo*> findPropertyOf(const ComponentType& type, std::string_view name) {
    if (const PropertyInfo* info = type.findProperty(name)) {
        return info;
    }
    return failure(type.name + " has no property " + inQuotes(name) + didYouMean(name, listNames(type.properties)));
}

Result<const PropertyInfo*> checkPropertyChange(const ComponentType& type, std::string_view name, const Value& value) {
    auto info = findPropertyOf(type, name);
    if (!info) {
        return info;
    }
    const auto refuse = [&](const std::string& cause) { return failure(type.name + "." + (*info)->name + cause); };
    if ((*info)->fixed) {
        return refuse(" cannot be changed in a running world");
    }
    const Result<void> valid = (*info)->validate(value);
    return valid ? info : refuse(": " + valid.error().message);
}

Value asPropertyValue(const ComponentType& type, std::string_view name, const Value& given) {
    const PropertyInfo* property = type.findProperty(name);
    if (property == nullptr) {
        return given;
    }
    const auto* text = given.as<std::string>();
    const auto* list = given.as<ValueList>();
    switch (property->kind) {
    case PropertyKind::Color: {
        const auto color = text != nullptr ? Color::fromHex(*text) : std::nullopt;
        return color ? *color : given;
    }
    case PropertyKind::File:
        return text != nullptr ? FilePath{*text} : given.empty() ? FilePath{} : given;
    case PropertyKind::Rect:
        return list != nullptr ? rectIn(*list).value_or(given) : given;
    case PropertyKind::Callbacks:
        return list != nullptr ? callbacksIn(*list).value_or(given) : given;
    default: {
        const Result<Value> converted = asDeclared(property->defaultValue, given);
        return converted ? *converted : given;
    }
    }
}

} // namespace fw
