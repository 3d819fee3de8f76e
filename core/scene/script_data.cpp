#include "core/scene/script_data.h"

namespace fw {
namespace {

template <class T>
const T* scriptProperty(const ComponentData& component, std::string_view name) {
    const Value* value = component.type == scriptType ? findField(component.properties, name) : nullptr;
    return value != nullptr ? value->as<T>() : nullptr;
}

} // namespace

const std::string* inlineSourceOf(const ComponentData& component) {
    return scriptProperty<std::string>(component, "source");
}

const FilePath* scriptFileOf(const ComponentData& component) {
    const auto* file = scriptProperty<FilePath>(component, "file");
    return file != nullptr && !file->path.empty() ? file : nullptr;
}

const Fields& scriptFieldsOf(const ComponentData& component, std::string_view property) {
    static const Fields none;
    const auto* fields = scriptProperty<Fields>(component, property);
    return fields != nullptr ? *fields : none;
}

void setScriptField(ComponentData& component, std::string_view property, std::string_view name, Value value) {
    Fields fields = scriptFieldsOf(component, property);
    setField(fields, name, std::move(value));
    setField(component.properties, property, std::move(fields));
}

} // namespace fw
