#pragma once

#include "core/scene/hierarchy.h"
#include "core/world/blueprint.h"
#include "core/world/call_stack.h"
#include "core/world/clock.h"
#include "core/world/id_table.h"
#include "core/world/tree.h"

#include <map>

namespace fw::runtime {

struct PrefabPlan {
    std::string name;
    const Prefab* source = nullptr; ///< Valid only in an observed world.
    std::uint32_t firstOrigin = 0;
    IdTable ids;
    std::deque<Blueprint> members; ///< In scene order.
};

/// What objects are made from and what they are called. A spawned object's id is never stored, only computed.
class Catalog {
public:
    Catalog(const Tree& tree, const FramePosition& position, const CallStack& stack)
        : tree_(tree), position_(position), stack_(stack) {}

    /// The scene's nth object in scene order must get slot and serial n + 1.
    Result<void> read(const Scene& scene, const Hierarchy& hierarchy, const TypeTable& types);

    [[nodiscard]] const PrefabPlan* findPrefab(std::string_view name) const;
    [[nodiscard]] const PrefabPlan& prefabOf(Identity spawned) const { return *prefabByOrigin_[spawned.origin]; }
    [[nodiscard]] std::vector<std::string_view> prefabNames() const;

    [[nodiscard]] ObjectId idOf(Identity identity) const;
    [[nodiscard]] std::string nameOf(Identity identity) const;
    [[nodiscard]] ObjectId idOf(ObjectHandle handle) const; ///< Empty if `identify` gives none.
    /// For a message: `"door"`, or `"Door" (k3x9)` if the id does not start with the name, as the editor's do not.
    [[nodiscard]] std::string quote(ObjectHandle handle) const;
    [[nodiscard]] std::optional<std::uint16_t> componentWithId(Identity identity, std::string_view id) const;

    /// The handle may be stale: a loaded object's id always gives one.
    [[nodiscard]] ObjectHandle lookUp(std::string_view id, ObjectHandle from, IdSource source) const;
    /// The same, but null unless the object is alive or pending.
    [[nodiscard]] ObjectHandle resolve(std::string_view id, ObjectHandle from, IdSource source) const;

    // Keep the index of spawned objects by id up to date.
    void remember(Slot slot);
    void forget(Slot slot);

    /// Notes that the running call is removing the object, for `describeDestroyed`.
    void recordRemoval(Slot slot);
    /// Works for a destroyed object too, until about 32,000 later ones have been destroyed.
    [[nodiscard]] std::optional<Identity> identify(ObjectHandle handle) const;
    /// `"crate", which "bomb" removed in frame 3`
    [[nodiscard]] std::string describeDestroyed(ObjectHandle handle) const;

private:
    struct DestroyedObject {
        Serial serial = noObject;
        Identity identity;
        std::optional<Identity> remover;
        FrameNumber frame = 0;
    };

    Result<void> readPrefab(const Prefab& prefab, const Scene& scene, const TypeTable& types);
    [[nodiscard]] std::string quote(Identity identity) const;
    [[nodiscard]] std::pair<const IdTable&, std::uint32_t> entryOf(Identity identity) const;
    [[nodiscard]] ObjectHandle findSpawned(Identity identity) const;
    [[nodiscard]] ObjectHandle findSpawned(std::string_view id) const;
    [[nodiscard]] const DestroyedObject* findDestroyed(ObjectHandle handle) const;

    const Tree& tree_;
    const FramePosition& position_;
    const CallStack& stack_;

    IdTable loaded_;
    std::map<std::string, PrefabPlan, std::less<>> prefabs_;
    std::vector<const PrefabPlan*> prefabByOrigin_;
    std::vector<DestroyedObject> destroyed_; ///< By the low bits of the serial.
    /// Made at the first lookup, so that a world which never asks does not pay for it.
    mutable std::optional<std::unordered_map<std::uint64_t, Slot>> spawned_;
};

} // namespace fw::runtime
