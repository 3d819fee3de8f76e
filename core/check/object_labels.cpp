#include "core/check/object_labels.h"

namespace fw {

void ObjectLabels::add(const Scene& scene) {
    const auto addObject = [this](const SceneObject& object) {
        names.insert(object.displayName());
        tags.insert(object.tags.begin(), object.tags.end());
        for (const Override& change : object.overrides) {
            const auto* list = change.value.as<ValueList>();
            for (const Value& value : list != nullptr ? *list : ValueList{change.value}) {
                if (const auto* text = value.as<std::string>(); text != nullptr && !change.component) {
                    (change.property == "tags" ? tags : names).insert(*text);
                }
            }
        }
    };
    std::ranges::for_each(scene.objects, addObject);
    for (const Prefab& prefab : scene.prefabs) {
        names.insert(prefab.name);
        std::ranges::for_each(prefab.objects, addObject);
    }
}

} // namespace fw
