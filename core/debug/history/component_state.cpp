#include "core/debug/history/component_state.h"

namespace fw {
namespace {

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

const ComponentData& authoredComponent(const ObjectInfo& object, std::size_t index) {
    static const ComponentData unknown;
    return object.origin && index < object.origin->components.size() ? object.origin->components[index] : unknown;
}

std::vector<PropertyChange> propertyChanges(const History& history, Serial object, std::size_t index,
                                            const ComponentState* from, const ComponentState* to) {
    const ComponentState asAuthored;
    const ComponentState& before = from != nullptr ? *from : asAuthored;
    const ComponentState& after = to != nullptr ? *to : asAuthored;

    std::vector<PropertyChange> changes;
    forEachDifference(before.changed, after.changed, [&](const std::string& name, const Value* old) {
        const Fields authored =
            old != nullptr ? Fields() : propertiesOf(history.profile(), authoredComponent(history.info(object), index));
        old = old != nullptr ? old : findField(authored, name);
        changes.push_back({static_cast<int>(index), false, name, old != nullptr ? *old : Value()});
    });
    return changes;
}

std::vector<PropertyChange> fieldChanges(std::size_t index, const Fields& from, const Fields& to) {
    std::vector<PropertyChange> changes;
    forEachDifference(from, to, [&](const std::string& name, const Value* old) {
        changes.push_back({static_cast<int>(index), true, name, old != nullptr ? *old : Value()});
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
