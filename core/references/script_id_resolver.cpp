#include "core/references/script_id_resolver.h"

#include <numeric>

namespace fw {

ObjectId ScriptIdResolver::resolve(const SceneObject& listed, std::string_view user, std::string_view id) {
    if (listed.prefab.empty()) {
        return ObjectId(id);
    }
    const ObjectId placeholder = "#"; // No object can have this id.
    const auto [entry, isNew] = tables_.try_emplace(listed.prefab);
    runtime::IdTable& table = entry->second;
    if (isNew) {
        SceneObject instance;
        instance.id = placeholder;
        instance.prefab = listed.prefab;
        if (const auto members = expander_.expand(instance)) {
            std::vector<std::uint32_t> order(members->size());
            std::iota(order.begin(), order.end(), 0U);
            table = runtime::IdTable(*members, order, scene_);
        }
    }
    const auto from = table.find(placeholder + ObjectId(user.substr(listed.id.size())));
    const auto found = from ? table.resolve(id, *from, runtime::IdSource::Code) : std::nullopt;
    return found ? listed.id + ObjectId(table.id(*found).substr(placeholder.size())) : ObjectId(id);
}

std::string ScriptIdResolver::targetOf(const SceneObject& listed, std::string_view user,
                                       const IndexedReference& reference) {
    return reference.isRelative() ? resolve(listed, user, reference.target) : std::string(reference.target);
}

} // namespace fw
