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
    virtual void beginPhase(Phase /*phase*/) {}
    virtual void endPhase() {}
    virtual void endFrame() {}
    /// In `physics`, `motion`, `outside` and `collision`: asked again after each delivery, until it gives none.
    virtual std::optional<Delivery> nextDelivery(Phase /*phase*/) { return std::nullopt; }
    /// Adds the objects from which the world is viewed, in scene order. Each gets a draw pass.
    virtual void addCameras(std::vector<ObjectHandle>& /*cameras*/) {}
};

/// Tells where in a user's logic the running callback is. Asked only when a record or a message needs it.
class SourceLocator {
public:
    [[nodiscard]] virtual const Source& locate(SourceTable& sources) = 0;

protected:
    ~SourceLocator() = default;
};

} // namespace fw
