#include "core/debug/history/value_names.h"

#include "core/scene/script_data.h"

namespace fw {
namespace {

std::size_t componentCountOf(const ObjectInfo& info, const ObjectState& state) {
    return std::max({info.origin ? info.origin->components.size() : 0, state.components.size(), state.fields.size()});
}

/// A script's properties are the fields of its `self`; the component's own only say where it comes from.
Fields livePropertiesOf(const Moment& moment, Serial object, std::size_t index) {
    const ComponentData& authored = authoredComponent(moment.info(object), index);
    return authored.type == scriptType
               ? Fields()
               : propertiesOf(moment.profile(), authored, moment.object(object).component(index).changed);
}

} // namespace

std::vector<ValuePath> pathsWithin(const ValuePath& name, const ComponentData& component, std::size_t index) {
    std::vector<ValuePath> paths{name};
    const bool isType = name.front() == component.type;
    const std::size_t length = isType && name.size() > 2 && name[1] == itemStep(static_cast<int>(index)) ? 2 : 1;
    if (name.size() > length && (isType || name.front() == component.id)) {
        paths.emplace_back(name.begin() + static_cast<std::ptrdiff_t>(length), name.end());
    }
    return paths;
}

std::vector<ValueAddress> valuesNamed(const Moment& moment, Serial object, const ValuePath& name) {
    using enum ValueAddress::Kind;
    const ObjectInfo& info = moment.info(object);
    if (!transformPart({}, name.front()).empty()) {
        return {{info.id, Transform, 0, name}};
    }
    std::vector<ValueAddress> found;
    std::vector<ValueAddress> nil;
    const ObjectState& state = moment.object(object);
    const auto count = static_cast<std::uint16_t>(componentCountOf(info, state));
    for (std::uint16_t index = 0; index < count; ++index) {
        const ComponentData& component = authoredComponent(info, index);
        const Fields properties = livePropertiesOf(moment, object, index);
        const std::vector<ValuePath> paths = pathsWithin(name, component, index);
        for (const ValuePath& path : paths) {
            if (findField(properties, path.front()) != nullptr) {
                found.push_back({info.id, Property, index, path});
            } else if (findField(state.fieldsOf(index), path.front()) != nullptr) {
                found.push_back({info.id, Field, index, path});
            }
        }
        if (component.type == scriptType) {
            nil.push_back({info.id, Field, index, paths.back()});
        }
    }
    return found.empty() ? nil : found;
}

std::string valueName(const Moment& moment, const ValueAddress& value) {
    const Serial object = moment.find(value.object);
    const ComponentData& component = authoredComponent(moment.info(object), value.component);
    ValuePath name;
    for (const ValuePath& lead : {ValuePath{},
                                  {component.id.empty() ? component.type : component.id},
                                  {component.type, itemStep(value.component)}}) {
        name = lead;
        name.insert(name.end(), value.path.begin(), value.path.end());
        if (valuesNamed(moment, object, name) == std::vector{value}) {
            break;
        }
    }
    return valuePathText(name);
}

std::vector<std::string> valueNamesOf(const Moment& moment, Serial object) {
    std::vector<std::string> names(Move::properties.begin(), Move::properties.end());
    for (std::size_t index = 0; index < componentCountOf(moment.info(object), moment.object(object)); ++index) {
        for (const Fields& fields : {livePropertiesOf(moment, object, index), moment.object(object).fieldsOf(index)}) {
            std::ranges::transform(fields, std::back_inserter(names), &Field::name);
        }
    }
    return names;
}

std::optional<Value> valueOf(const Moment& moment, Serial object, const ValueAddress& value) {
    const auto inside = std::span(value.path).subspan(1);
    if (value.kind == ValueAddress::Kind::Transform) {
        return valueAt(transformPart(moment.transform(object), value.path.front()), inside);
    }
    return valueAt(value.kind == ValueAddress::Kind::Field ? moment.object(object).fieldsOf(value.component)
                                                           : livePropertiesOf(moment, object, value.component),
                   value.path);
}

} // namespace fw
