#pragma once

#include "core/world/handle_checks.h"
#include "core/world/scene_changes.h"

namespace fw::runtime {

/// The requests of `World`. Each is checked, recorded, and handed to the part that carries it out.
class Requests {
public:
    Requests(const std::vector<System*>& systems, const Tree& tree, const FramePosition& position,
             const CallStack& stack, const Catalog& catalog, Tracer& tracer, Reporter& reporter, HandleChecks& handles,
             EventQueue& events, Alarms& alarms, States& states, Spawner& spawner, Remover& remover,
             SceneChanges& scenes)
        : systems_(systems), tree_(tree), position_(position), stack_(stack), catalog_(catalog), tracer_(tracer),
          reporter_(reporter), handles_(handles), events_(events), alarms_(alarms), states_(states), spawner_(spawner),
          remover_(remover), scenes_(scenes) {}

    ObjectHandle spawn(std::string_view prefab, const SpawnOptions& options);
    void setEnabled(ObjectHandle handle, bool enabled);
    void toggle(ObjectHandle handle);
    void remove(ObjectHandle handle, bool keepChildren);
    void removeNow(ObjectHandle handle);
    void removeComponent(ComponentHandle handle);
    void setParent(ObjectHandle handle, ObjectHandle parent);
    void send(ObjectHandle handle, std::string name, Value value);
    void setAlarm(ObjectHandle handle, int slot, int frames);
    void move(ObjectHandle handle, Vec3 position);
    void loadScene(const std::optional<std::string>& path); ///< With none, the running one.
    /// Makes the action's request. Its ids resolve from `self`, which is null from outside.
    void perform(const Action& action, ObjectHandle self, ObjectHandle other);

    /// Makes the oldest of the requests that came while the world was paused inside a frame. False if there is none.
    bool makeNextDeferred();
    /// From now on requests do nothing, as after the run has stopped.
    void close() { closed_ = true; }

private:
    [[nodiscard]] bool isOpen() const { return !closed_ && !reporter_.stopped(); }
    [[nodiscard]] bool isPausedInsideFrame() const;
    /// True if the request is not to be made now. If it can be made later, `again` is called in the next `between`.
    template <class Again>
    bool deferOrRefuse(const Again& again);
    /// The next time that the phase begins once the target has been created.
    [[nodiscard]] Due dueIn(Phase phase, ObjectHandle target) const;
    /// `fill` adds the arguments, and is called only if there is an observer.
    template <class Fill>
    Seq recordRequest(ActionKind kind, ObjectHandle target, const Fill& fill);

    // Each is false after a warning.
    bool checkAliveOrPending(ObjectHandle handle, std::string_view use);
    bool checkFinite(std::optional<Vec3> vector, std::string_view what, ObjectHandle subject);
    bool checkSpawn(const SpawnOptions& options);
    bool checkParent(ObjectHandle child, ObjectHandle parent);

    void queueSpawn(ObjectHandle root, const PrefabPlan& prefab, const SpawnOptions& options);
    void requestState(ObjectHandle handle, ActionKind kind);

    // These are in actions.cpp.
    std::optional<ObjectHandle> resolveId(const Action& action, const ObjectId& id, ObjectHandle self,
                                          ObjectHandle other);
    void completeIds(Value& value, ObjectHandle self) const;
    [[nodiscard]] Fields withWholeIds(const Fields& properties, ObjectHandle self) const;
    ComponentHandle findNamedComponent(ObjectHandle target, const ComponentRef& reference, std::string_view use);

    // These are in set_request.cpp.
    void set(ObjectHandle target, const Action& action, const Fields& properties);
    void setProperties(ComponentHandle component, const Fields& properties);

    const std::vector<System*>& systems_;
    const Tree& tree_;
    const FramePosition& position_;
    const CallStack& stack_;
    const Catalog& catalog_;
    Tracer& tracer_;
    Reporter& reporter_;
    HandleChecks& handles_;
    EventQueue& events_;
    Alarms& alarms_;
    States& states_;
    Spawner& spawner_;
    Remover& remover_;
    SceneChanges& scenes_;

    std::deque<std::function<void()>> deferred_;
    bool closed_ = false;
};

} // namespace fw::runtime
