#include "editor/model/document/property_address.h"

#include "core/scene/overrides.h"

#include <algorithm>

namespace fw {
namespace {

Value readOwnValue(const SceneObject& object, std::string_view name) {
    if (name == "position") {
        return object.transform.position;
    }
    if (name == "rotation") {
        return object.transform.rotation;
    }
    if (name == "scale") {
        return object.transform.scale;
    }
    return name == "enabled" ? Value(object.enabled) : Value(object.displayName());
}

void setOrErase(Fields& fields, std::string_view name, const Value& value) {
    if (value.empty()) {
        eraseField(fields, name);
    } else {
        setField(fields, name, value);
    }
}

} // namespace

ComponentKey ComponentKey::of(const SceneObject& object, std::size_t index) {
    const std::string& type = object.components.at(index).type;
    const auto first = object.components.begin();
    return {type, static_cast<int>(std::count_if(first, first + static_cast<std::ptrdiff_t>(index),
                                                 [&](const ComponentData& it) { return it.type == type; }))};
}

int ComponentKey::indexIn(const SceneObject& object) const {
    int seen = 0;
    for (std::size_t index = 0; index < object.components.size(); ++index) {
        if (object.components[index].type == type && seen++ == occurrence) {
            return static_cast<int>(index);
        }
    }
    return -1;
}

Value PropertyAddress::read(const SceneObject& object, const Value& fallback) const {
    if (component.type.empty()) {
        return readOwnValue(object, property);
    }
    const int index = component.indexIn(object);
    const Value* value =
        index < 0 ? nullptr : findField(object.components[static_cast<std::size_t>(index)].properties, property);
    if (value != nullptr && !field.empty()) {
        value = value->as<Fields>() != nullptr ? findField(*value->as<Fields>(), field) : nullptr;
    }
    return value != nullptr ? *value : fallback;
}

void PropertyAddress::write(SceneObject& object, const Value& value) const {
    if (component.type.empty()) {
        applyOverride(object, {{}, std::nullopt, property, value, {}});
        return;
    }
    const int index = component.indexIn(object);
    if (index < 0) {
        return;
    }
    Fields& properties = object.components[static_cast<std::size_t>(index)].properties;
    if (field.empty()) {
        setOrErase(properties, property, value);
        return;
    }
    const Value* old = findField(properties, property);
    Fields fields = old != nullptr && old->as<Fields>() != nullptr ? *old->as<Fields>() : Fields();
    setOrErase(fields, field, value);
    setOrErase(properties, property, fields.empty() ? Value() : Value(fields));
}

} // namespace fw
