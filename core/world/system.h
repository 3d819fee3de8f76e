#pragma once

#include "core/run/records.h"
#include "core/world/source_table.h"

#include <framewalk/world.h>

namespace fw {

/// A call for each component of one object that implements it.
struct Delivery {
    Delivery(ObjectHandle object, Callback callback, Seq cause = noSeq) : object(object), cause(cause) {
        call.callback = callback;
    }
    [[nodiscard]] static Delivery collision(ObjectHandle object, ObjectHandle other) {
        Delivery delivery(object, Callback::OnCollision);
        delivery.call.other = other;
        return delivery;
    }

    ObjectHandle object;
    Call call;
    Seq cause;
};

/// Work that attaches to a world's phases, or state that components of one kind share.
/// Systems are made before any object, and outlive all components.
class System {
public:
    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    /// Adds its components' roles and its reasons for leaving out a call. Called once, if the world is observed.
    virtual void describe(Profile& /*profile*/) {}
    /// Called as each phase begins, before any of its calls. Decide here which objects it visits.
    /// A change of scene begins as `delete` does, and is followed by `spawn` once the new objects are there.
    virtual void beginPhase(Phase /*phase*/) {}
    virtual void endPhase() {}
    virtual void endFrame() {}
    /// In `physics`, `motion`, `outside` and `collision`: asked again after each delivery, until it gives none.
    virtual std::optional<Delivery> nextDelivery(Phase /*phase*/) { return std::nullopt; }
    /// Adds the objects from which the world is viewed, in scene order. Each gets a draw pass.
    virtual void addCameras(std::vector<ObjectHandle>& /*cameras*/) {}
    /// Carries out a `set` on a live component whose fields it keeps, and warns of those that it refuses. False for any
    /// other component, whose properties are then set.
    virtual bool setFields(ComponentHandle /*component*/, const Fields& /*fields*/) { return false; }
};

/// Numbers a task. Those of one component that are due together are resumed in rising order.
using TaskId = std::uint64_t;

/// How long a task waits: so many frames, or so many seconds.
using WaitLength = std::variant<FrameNumber, std::chrono::duration<double>>;

/// Keeps the tasks that wait, while the world keeps their schedule.
class TaskRunner {
public:
    /// Runs as a call of that component, which is live. It is never called for a component that has ended.
    virtual void resumeTask(ComponentHandle component, TaskId task) = 0;

protected:
    ~TaskRunner() = default;
};

/// Tells where in a user's logic the running callback is. Asked only when a record or a message needs it.
class SourceLocator {
public:
    [[nodiscard]] virtual const Source& locate(SourceTable& sources) = 0;

protected:
    ~SourceLocator() = default;
};

} // namespace fw
