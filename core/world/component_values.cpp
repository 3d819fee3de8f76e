#include "core/world/component_values.h"

namespace fw::runtime {
namespace {

template <class Wide, class Narrow>
bool equalWhenNarrowed(const Value& live, const Value& authored) {
    const auto* left = live.as<Wide>();
    const auto* right = authored.as<Wide>();
    return left != nullptr && right != nullptr && *left == widen(static_cast<Narrow>(*right));
}

/// A running component may hold as a float what the scene has as a double.
bool isAsAuthored(const Value& live, const ComponentData& data, const PropertyInfo& property) {
    const Value* given = findField(data.properties, property.name);
    const Value& authored = given != nullptr && given->as<Opaque>() == nullptr ? *given : property.defaultValue;
    return live == authored || equalWhenNarrowed<double, float>(live, authored) ||
           equalWhenNarrowed<DVec3, Vec3>(live, authored) || equalWhenNarrowed<DVec4, Vec4>(live, authored);
}

} // namespace

note::ComponentValues readValues(const Object& object, std::uint16_t index, const ComponentData& authored) {
    const ComponentType& type = object.componentType(index);
    const void* component = detail::ObjectAccess::component(object, index);
    note::ComponentValues values{.index = index};
    for (const PropertyInfo& property : type.properties) {
        if (property.fixed) {
            continue;
        }
        if (Value value = property.get(component); !isAsAuthored(value, authored, property)) {
            values.changed.push_back({property.name, std::move(value)});
        }
    }
    if (type.ops.inspect != nullptr) {
        values.fields = type.ops.inspect(component, object);
    }
    return values;
}

} // namespace fw::runtime
