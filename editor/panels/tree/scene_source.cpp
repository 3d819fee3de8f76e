#include "editor/panels/tree/tree_source.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"

namespace fw {
namespace {

class SceneSource final : public TreeSource {
public:
    explicit SceneSource(const SceneDocument& document) : document_(document) {}

    [[nodiscard]] std::vector<TreeEntry> entries() const override {
        std::vector<TreeEntry> all;
        all.reserve(document_.objectCount());
        forEachBelow(document_.root(), [&](const ObjectNode& node, std::size_t depth) {
            all.push_back({.node = &node, .depth = static_cast<int>(depth), .order = static_cast<int>(all.size() + 1)});
        });
        return all;
    }

    [[nodiscard]] const ObjectId& idOf(const TreeEntry& entry) const override { return entry.node->object.id; }

    [[nodiscard]] TreeEntry keyOf(const ObjectId& id) const override { return {.node = document_.node(id)}; }

    [[nodiscard]] RowLook rowLook(const TreeEntry& entry) const override {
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

    [[nodiscard]] std::vector<bool> search(const std::vector<TreeEntry>& entries,
                                           const TreeQuery& query) const override {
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

private:
    const SceneDocument& document_;
};

} // namespace

std::unique_ptr<TreeSource> makeSceneSource(const SceneDocument& document) {
    return std::make_unique<SceneSource>(document);
}

} // namespace fw
