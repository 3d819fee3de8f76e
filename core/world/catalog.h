#pragma once

#include "core/world/call_stack.h"
#include "core/world/clock.h"
#include "core/world/scene_plan.h"
#include "core/world/tree.h"

#include <map>

namespace fw::runtime {

/// What objects are made from and what they are called. A spawned object's id is never stored, only computed.
class Catalog {
public:
    Catalog(const Tree& tree, const FramePosition& position, const CallStack& stack)
        : tree_(tree), position_(position), stack_(stack) {}

    /// Keeps the plan for good, and numbers its objects. At the load, the first scene's nth object in scene order must
    /// get slot and serial n + 1.
    ScenePlan& add(std::unique_ptr<ScenePlan> scene);
    /// Until `enterScene`, what no call removes is removed by the change of scene.
    void leaveScene() { changingScene_ = true; }
    /// Its prefabs take over their names. The objects that are alive keep their ids.
    void enterScene(const ScenePlan& scene);
    /// The running scene's object at that place has been created.
    void noteLoaded(std::uint32_t index, ObjectHandle handle) {
        if (!loaded_.empty()) {
            loaded_[index] = handle;
        }
    }
    [[nodiscard]] ObjectHandle survivorWithId(std::string_view id) const;

    [[nodiscard]] const ScenePlan& runningScene() const { return *running_; }
    [[nodiscard]] const ScenePlan& firstScene() const { return *scenes_.front(); }
    [[nodiscard]] const ScenePlan& sceneOf(Identity identity) const; ///< That it, or its prefab, is part of.
    /// The table that describes the object, and its place there.
    [[nodiscard]] std::pair<const IdTable&, std::uint32_t> entryOf(Identity identity) const;

    [[nodiscard]] const PrefabPlan* findPrefab(std::string_view name) const;
    [[nodiscard]] const PrefabPlan& prefabOf(Identity spawned) const { return *prefabByOrigin_[spawned.origin]; }
    [[nodiscard]] std::vector<std::string_view> prefabNames() const;

    [[nodiscard]] ObjectId idOf(Identity identity) const;
    [[nodiscard]] std::string nameOf(Identity identity) const;
    [[nodiscard]] ObjectId idOf(ObjectHandle handle) const; ///< Empty if `identify` gives none.
    /// For a message: `"door"`, or `"Door" (k3x9)` if the id does not start with the name, as the editor's do not.
    [[nodiscard]] std::string quote(ObjectHandle handle) const;
    [[nodiscard]] std::optional<std::uint16_t> componentWithId(Identity identity, std::string_view id) const;
    [[nodiscard]] bool isPersistent(Identity identity) const;
    [[nodiscard]] bool isSwitchedOff(ComponentHandle handle) const; ///< Its object must be alive.

    /// The handle may be stale: the id of one of the running scene's objects always gives one.
    [[nodiscard]] ObjectHandle lookUp(std::string_view id, ObjectHandle from, IdSource source) const;
    /// The same, but null unless the object is alive or pending.
    [[nodiscard]] ObjectHandle resolve(std::string_view id, ObjectHandle from, IdSource source) const;
    /// The first that is alive and has that `IdTable::listedName`, in the prefab instances that `from` is part of.
    [[nodiscard]] ObjectHandle findNamedInInstance(std::string_view name, ObjectHandle from) const;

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
        bool bySceneChange = false;
        std::uint32_t frame = 0;
    };

    [[nodiscard]] std::string quote(Identity identity) const;
    /// The object at that place in the table of `identity`, in the same spawn if that is one.
    [[nodiscard]] ObjectHandle findBeside(Identity identity, std::uint32_t member) const;
    [[nodiscard]] ObjectHandle findLoaded(std::string_view id) const;
    [[nodiscard]] ObjectHandle handleOfLoaded(std::uint32_t index) const;
    [[nodiscard]] ObjectHandle findSpawned(Identity identity) const;
    [[nodiscard]] ObjectHandle findSpawned(std::string_view id) const;
    [[nodiscard]] const DestroyedObject* findDestroyed(ObjectHandle handle) const;

    const Tree& tree_;
    const FramePosition& position_;
    const CallStack& stack_;

    std::vector<std::unique_ptr<ScenePlan>> scenes_;
    const ScenePlan* running_ = nullptr;
    std::vector<ObjectHandle> loaded_; ///< By place in the running scene. Empty until the first change of scene.
    std::unordered_map<std::string_view, ObjectHandle> survivors_; ///< Of the last change, but for spawns. By id.
    bool changingScene_ = false;
    /// By name, those of all scenes entered. The last is the one that is spawned.
    std::map<std::string, std::vector<const PrefabPlan*>, std::less<>> prefabs_;
    std::vector<const PrefabPlan*> prefabByOrigin_;
    std::vector<DestroyedObject> destroyed_; ///< By the low bits of the serial.
    /// Made at the first lookup, so that a world which never asks does not pay for it.
    mutable std::optional<std::unordered_map<std::uint64_t, Slot>> spawned_;
};

} // namespace fw::runtime
