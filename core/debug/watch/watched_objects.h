#pragma once

#include "core/debug/watch/watched_call.h"
#include "core/run/observer.h"

#include <deque>
#include <unordered_map>

namespace fw {

struct WatchedObject {
    ObjectId id;
    std::string name;
    ObjectId kind; ///< Its id without a spawn number.
    std::shared_ptr<const SceneObject> origin;
    std::vector<ComponentRole> roles; ///< By component.
    CallbackRoles callbacks;

    LifeState state;
    Serial parent = noObject;
    std::vector<Serial> children; ///< Those that are alive, in no order.
    std::size_t indexInParent = 0;
    Transform transform;
    Vec3 firstPosition{0};
    std::map<std::uint16_t, Fields> properties{}; ///< Those that differ from the origin's, by component.

    Serial spawnRoot = noObject; ///< None for an authored object.
    CallInfo spawnedBy;          ///< Of a spawn's root.
    bool hasSpawnPosition = false;
    CallInfo markedBy; ///< Or the call that asked for the change of scene.
    Seq spawnRequest = noSeq;
    Seq flagRequest = noSeq; ///< The last.
    FrameNumber createdIn = 0;
    FrameNumber enabledIn = 0;          ///< Or created, if that was later.
    std::shared_ptr<const Scene> scene; ///< That held when it was made.
    bool cameWithScene = false;         ///< A change of scene created it.
    bool wentWithScene = false;

    [[nodiscard]] bool has(ComponentRole role) const { return std::ranges::count(roles, role) > 0; }
    [[nodiscard]] bool isGone() const { return !state.alive && !state.pending; }
};

/// The objects of a watched run, as they are now. Unlike a `History`, it can be read in the middle of a frame.
class WatchedObjects {
public:
    /// Serial 0 is the top level.
    [[nodiscard]] const WatchedObject& operator[](Serial serial) const { return objects_[serial]; }
    [[nodiscard]] Serial end() const { return static_cast<Serial>(objects_.size()); }
    [[nodiscard]] const std::vector<Serial>& pendingSpawns() const {
        return pending_;
    } ///< Their roots, also if cancelled in this phase.
    [[nodiscard]] bool isAnyMarked() const { return markedCount_ > 0; }

    [[nodiscard]] std::string nameOf(Serial serial) const; ///< With its id, if another object has that name too.
    [[nodiscard]] Serial findIn(FrameNumber frame, std::string_view id) const; ///< As `History::findIn`, but slow.
    [[nodiscard]] Vec3 worldPosition(Serial serial) const;
    /// It is that object, lies below it, or is part of the same spawn.
    [[nodiscard]] bool isPartOf(Serial serial, Serial whole) const;
    /// It has such a component, or a descendant has whose own flag is on.
    [[nodiscard]] bool holds(Serial serial, ComponentRole role) const;
    [[nodiscard]] bool willBeEnabled(Serial serial) const; ///< Once the pending requests have taken effect.
    [[nodiscard]] bool isRedundant(const RequestRecord& request) const;

    // The events. `running` is the call in which each came, if any.

    void introduce(const Introduction& introduction, const Profile& profile, std::shared_ptr<const Scene> scene);
    void apply(Seq seq, const RequestRecord& request, const CallInfo& running);
    void apply(const TransitionRecord& transition, const CallInfo& running, FrameNumber frame);
    [[nodiscard]] bool changesScene(Seq request) const { return sceneRequests_.contains(request); }
    void apply(Note& note);
    void endRequest(Serial serial, const note::RequestEnded& ended);
    void beginPhase();
    void move(Serial serial, const Transform& transform, TransformParts parts);

private:
    void setParent(Serial serial, Serial parent);
    void leaveParent(Serial serial);

    std::deque<WatchedObject> objects_ = std::deque<WatchedObject>(1);
    std::vector<Serial> pending_;
    std::size_t markedCount_ = 0;
    std::unordered_map<std::string, ObjectId> idsByName_; ///< Empty if several ids have that name.
    std::map<Seq, CallInfo> sceneRequests_;               ///< Those that wait, and who made each.
};

} // namespace fw
