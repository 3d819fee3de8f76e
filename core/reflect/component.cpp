#include <framewalk/component.h>

#include <algorithm>

namespace fw {

const PropertyInfo* ComponentType::findProperty(std::string_view propertyName) const {
    const auto found = std::ranges::find(properties, propertyName, &PropertyInfo::name);
    return found == properties.end() ? nullptr : &*found;
}

void ComponentType::apply(const ComponentData& data, void* component) const {
    for (const Field& field : data.properties) {
        if (const PropertyInfo* info = findProperty(field.name); info != nullptr && info->validate(field.value)) {
            info->set(component, field.value);
        }
    }
}

ComponentBuilder::ComponentBuilder(std::string name, std::vector<PropertyInfo> properties) {
    type_.name = std::move(name);
    type_.category = "Custom";
    type_.properties = std::move(properties);
}

ComponentBuilder& ComponentBuilder::help(std::string text) {
    type_.help = std::move(text);
    return *this;
}

ComponentBuilder& ComponentBuilder::category(std::string text) {
    type_.category = std::move(text);
    return *this;
}

ComponentBuilder& ComponentBuilder::single() {
    type_.single = true;
    return *this;
}

} // namespace fw
