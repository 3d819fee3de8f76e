#include "editor/panels/tree/tree_source.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/document/visibility.h"

namespace fw {
namespace {

class SceneSource final : public TreeSource {
public:
    SceneSource(const SceneDocument& document, const Visibility& visibility)
        : document_(document), visibility_(visibility) {}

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
                     .fromPrefab = entry.node->member || entry.node->link,
                     .hidden = flagged(Visibility::Flag::Hidden, object.id),
                     .locked = flagged(Visibility::Flag::Locked, object.id)};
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
                .set(Trait::Instance, !object.prefab.empty())
                .set(Trait::Hidden, visibility_.holds(document_, Visibility::Flag::Hidden, object.id))
                .set(Trait::Locked, visibility_.holds(document_, Visibility::Flag::Locked, object.id));
            found[index] = query.matches(object.id, object.displayName(), &object, traits);
        }
        return found;
    }

private:
    [[nodiscard]] Flagged flagged(Visibility::Flag flag, const ObjectId& id) const {
        if (visibility_.isOwn(document_, flag, id)) {
            return Flagged::Itself;
        }
        return visibility_.holds(document_, flag, id) ? Flagged::ThroughParent : Flagged::No;
    }

    const SceneDocument& document_;
    const Visibility& visibility_;
};

} // namespace

std::unique_ptr<TreeSource> makeSceneSource(const SceneDocument& document, const Visibility& visibility) {
    return std::make_unique<SceneSource>(document, visibility);
}

} // namespace fw
