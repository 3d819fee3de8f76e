#pragma once

#include "core/world/catalog.h"
#include "core/world/scene_order.h"

#include <unordered_map>

namespace fw::runtime {

/// Finds objects by name and by tag. It is made at the first search, so a world that never searches pays nothing.
class ObjectIndex {
public:
    ObjectIndex(const Tree& tree, const SceneOrder& order, const Catalog& catalog)
        : tree_(tree), order_(order), catalog_(catalog) {}

    void created(Slot slot) {
        if (built_) {
            add(slot);
        }
    }

    // See the functions of `World` with these names.
    [[nodiscard]] ObjectHandle findByName(std::string_view name, ObjectHandle from);
    [[nodiscard]] std::vector<ObjectHandle> findTagged(std::string_view tag);

    [[nodiscard]] std::span<const std::string> tagsOf(ObjectHandle handle) const; ///< None if it is stale.

private:
    /// Nothing is done as an object moves or goes. The list is put right when it is next used, or has doubled.
    struct Group {
        std::vector<ObjectHandle> objects;
        std::size_t sizeWhenPruned = 0;
        std::uint64_t sortedAtMerge = 0;
    };
    using Groups = std::unordered_map<std::string_view, Group>; ///< The catalog holds the keys.

    void add(Slot slot);
    void prune(Group& group) const;
    /// In scene order. Some may have been destroyed in this frame.
    [[nodiscard]] std::span<const ObjectHandle> membersOf(Groups& groups, std::string_view key);

    const Tree& tree_;
    const SceneOrder& order_;
    const Catalog& catalog_;

    bool built_ = false;
    Groups byName_;
    Groups byTag_;
};

} // namespace fw::runtime
