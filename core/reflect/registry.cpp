#include <framewalk/registry.h>

#include "core/base/text.h"

#include <algorithm>

namespace fw {

Result<void> Registry::add(ComponentType type) {
    const std::string subject = "the component type " + inQuotes(type.name);
    if (type.name.empty() || type.ops.identity == nullptr) {
        return failure(subject + " needs a name and a C++ type");
    }
    if (find(type.name) != nullptr) {
        return failure(subject + " is already registered");
    }
    if (types_.size() >= std::numeric_limits<std::uint16_t>::max()) {
        return failure(subject + " is past the limit of 65,535 types");
    }
    for (const PropertyInfo& info : type.properties) {
        // A scene file keeps `type` and `id` beside the properties.
        if (info.name == "type" || info.name == "id" || type.findProperty(info.name) != &info) {
            return failure(subject + " cannot have the property " + inQuotes(info.name) + ": that name is taken");
        }
        const PropertyInfo* needed = type.findProperty(info.needs);
        if (!info.needs.empty() &&
            (needed == nullptr || (!info.needsChoice.empty() && !needed->validate(info.needsChoice)))) {
            return failure(subject + ": " + inQuotes(info.name) + " goes only with " + inQuotes(info.needs) +
                           (needed == nullptr ? ", which is none of its properties"
                                              : ", which cannot be " + inQuotes(info.needsChoice)));
        }
    }
    type.index = static_cast<std::uint16_t>(types_.size());
    types_.push_back(std::move(type));
    return {};
}

const ComponentType* Registry::find(std::string_view name) const {
    const auto found = std::ranges::find(types_, name, &ComponentType::name);
    return found == types_.end() ? nullptr : &*found;
}

const ComponentType* Registry::find(const std::type_info& identity) const {
    const auto found = std::ranges::find_if(types_, [&](const auto& type) { return *type.ops.identity == identity; });
    return found == types_.end() ? nullptr : &*found;
}

} // namespace fw
