#include "core/debug/history/component_state.h"

#include <algorithm>

namespace fw {
namespace {

template <class Wide, class Narrow>
bool equalWhenNarrowed(const Value& live, const Value& authored) {
    const auto* left = live.as<Wide>();
    const auto* right = authored.as<Wide>();
    return left != nullptr && right != nullptr && *left == widen(static_cast<Narrow>(*right));
}

/// A running component may hold as a float what the scene has as a double.
bool isAsAuthored(const Value& live, const Value& authored) {
    return live == authored || equalWhenNarrowed<double, float>(live, authored) ||
           equalWhenNarrowed<DVec3, Vec3>(live, authored) || equalWhenNarrowed<DVec4, Vec4>(live, authored);
}

bool sameNumber(double left, double right) {
    return left == right || (std::isnan(left) && std::isnan(right));
}

template <class Report>
void forEachDifference(const Fields& from, const Fields& to, Report report) {
    for (const Field& field : to) {
        if (const Value* old = findField(from, field.name); old == nullptr || !sameValue(*old, field.value)) {
            report(field.name, old);
        }
    }
    for (const Field& field : from) {
        if (findField(to, field.name) == nullptr) {
            report(field.name, &field.value);
        }
    }
}

} // namespace

const ComponentType* componentTypeOf(const Registry* registry, const SceneObject* origin, std::size_t index) {
    const bool listed = registry != nullptr && origin != nullptr && index < origin->components.size();
    return listed ? registry->find(origin->components[index].type) : nullptr;
}

const Value& authoredValue(const ComponentData& authored, const PropertyInfo& property) {
    const Value* given = findField(authored.properties, property.name);
    return given != nullptr && !given->as<Opaque>() ? *given : property.defaultValue;
}

void readComponent(const Object& live, std::uint16_t index, const ComponentData& authored, ComponentState& state) {
    const ComponentType& type = live.componentType(index);
    const void* component = detail::ObjectAccess::component(live, index);
    state.changed.clear();
    for (const PropertyInfo& property : type.properties) {
        if (property.fixed) {
            continue;
        }
        if (Value value = property.get(component); !isAsAuthored(value, authoredValue(authored, property))) {
            state.changed.push_back({property.name, std::move(value)});
        }
    }
    if (type.ops.inspect != nullptr) {
        state.fields = type.ops.inspect(component, live);
    }
}

bool sameValue(const Value& left, const Value& right) {
    if (left.data.index() != right.data.index()) {
        return false;
    }
    if (const auto* number = left.as<double>()) {
        return sameNumber(*number, *right.as<double>()) && left.largeInteger() == right.largeInteger();
    }
    if (const auto* vector = left.as<DVec3>()) {
        const DVec3& other = *right.as<DVec3>();
        return sameNumber(vector->x, other.x) && sameNumber(vector->y, other.y) && sameNumber(vector->z, other.z);
    }
    if (const auto* list = left.as<ValueList>()) {
        const ValueList& other = *right.as<ValueList>();
        return std::equal(list->begin(), list->end(), other.begin(), other.end(), sameValue);
    }
    const auto* fields = left.as<Fields>();
    return fields != nullptr ? sameFields(*fields, *right.as<Fields>()) : left == right;
}

bool sameFields(const Fields& left, const Fields& right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](const Field& a, const Field& b) { return a.name == b.name && sameValue(a.value, b.value); });
}

std::vector<PropertyChange> propertyChanges(const History& history, Serial object, std::size_t index,
                                            const ComponentState* from, const ComponentState* to) {
    const ComponentState asAuthored;
    const ComponentState& before = from != nullptr ? *from : asAuthored;
    const ComponentState& after = to != nullptr ? *to : asAuthored;
    const SceneObject* origin = history.info(object).origin;

    std::vector<PropertyChange> changes;
    forEachDifference(before.changed, after.changed, [&](const std::string& name, const Value* old) {
        const ComponentType* type = componentTypeOf(history.registry(), origin, index);
        const PropertyInfo* property = type != nullptr ? type->findProperty(name) : nullptr;
        if (old == nullptr && property != nullptr) {
            old = &authoredValue(origin->components[index], *property);
        }
        changes.push_back({name, false, old != nullptr ? *old : Value()});
    });
    forEachDifference(before.fields, after.fields, [&](const std::string& name, const Value* old) {
        changes.push_back({name, true, old != nullptr ? *old : Value()});
    });
    return changes;
}

std::size_t heapBytes(const Value& value) {
    if (const auto* list = value.as<ValueList>()) {
        std::size_t bytes = list->capacity() * sizeof(Value);
        for (const Value& item : *list) {
            bytes += heapBytes(item);
        }
        return bytes;
    }
    if (const auto* text = value.as<std::string>()) {
        return text->size();
    }
    const auto* fields = value.as<Fields>();
    return fields != nullptr ? heapBytes(*fields) : 0;
}

std::size_t heapBytes(const Fields& fields) {
    std::size_t bytes = fields.capacity() * sizeof(Field);
    for (const Field& field : fields) {
        bytes += field.name.size() + heapBytes(field.value);
    }
    return bytes;
}

} // namespace fw
