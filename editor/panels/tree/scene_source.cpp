#include "editor/panels/tree/scene_source.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"

namespace fw {

std::vector<TreeEntry> SceneSource::entries() const {
    std::vector<TreeEntry> all;
    all.reserve(document_.objectCount());
    forEachBelow(document_.root(), [&](const ObjectNode& node, std::size_t depth) {
        all.push_back({.node = &node, .depth = static_cast<int>(depth), .order = static_cast<int>(all.size() + 1)});
    });
    return all;
}

TreeEntry SceneSource::keyOf(const ObjectId& id) const {
    return {.node = document_.node(id)};
}

RowLook SceneSource::rowLook(const TreeEntry& entry) const {
    const SceneObject& object = entry.node->object;
    RowLook look{.name = toQString(object.displayName()),
                 .object = &object,
                 .checked = object.enabled,
                 .fromPrefab = entry.node->member || entry.node->link};
    if (!document_.isEnabledInTree(object.id)) {
        look.state = object.enabled ? ShownState::OffThroughParent : ShownState::Disabled;
    }
    return look;
}

std::vector<bool> SceneSource::search(const std::vector<TreeEntry>& entries, const TreeQuery& query) const {
    constexpr int none = std::numeric_limits<int>::max();
    std::vector<bool> found(entries.size());
    int offFrom = none; // The depth of the highest disabled object on the way down.
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const SceneObject& object = entries[index].node->object;
        if (entries[index].depth <= offFrom) {
            offFrom = object.enabled ? none : entries[index].depth;
        }
        Traits traits;
        traits.set(offFrom == none ? Trait::Enabled : Trait::Off)
            .set(Trait::Disabled, !object.enabled)
            .set(Trait::Instance, !object.prefab.empty());
        found[index] = query.matches(object.id, object.displayName(), &object, traits);
    }
    return found;
}

} // namespace fw
