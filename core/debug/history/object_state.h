#pragma once

#include "core/debug/history/position.h"
#include "core/run/observer.h"

namespace fw {

enum class Life : std::uint8_t {
    Unborn, ///< Not yet asked for at this moment.
    Pending,
    Alive,
    Destroyed,
    Dropped, ///< A spawn that was cancelled or dropped.
};

/// What a lane of the timeline shows.
enum class LifeStage : std::uint8_t { Pending, Enabled, Disabled, Marked, Gone };

/// From `from` until the object's next interval begins.
struct LifeInterval {
    Position from;
    Seq record = noSeq; ///< The request or transition that began it.
    LifeStage stage = LifeStage::Enabled;
};

/// A time in which the engine leaves an object out of a callback.
struct Suspension {
    note::Suspended what;
    Position from;
    std::optional<Position> until{};
    Seq endCause = noSeq;

    [[nodiscard]] bool holdsAt(Position position) const { return from <= position && (!until || position < *until); }
};

struct PendingRequest;

/// What holds of an object at every moment.
struct ObjectInfo {
    ObjectId id;
    std::string name;                          ///< For display; never empty.
    std::shared_ptr<const SceneObject> origin; ///< What it was made from. Null if the source did not say.
    std::string prefab;                        ///< That it, or the instance it is part of, was spawned or placed from.
    std::optional<Transform> firstTransform;   ///< None if the source gives it no place in space.
    Serial firstParent = noObject;             ///< Where it was created, or asked to be.
    bool firstFlag = true;                     ///< Its own flag while it is pending.
    bool canvas = false;                       ///< As in its `Introduction`.
    std::optional<CallbackRoles> callbacks; ///< Those that any of its components has. None if the source did not say.
    Seq spawnRequest = noSeq;
    Seq sceneRequest = noSeq; ///< In its place, the change of scene that brought it.
    Seq createdAt = noSeq;    ///< The record of its creation, which `lifetime` may have lost.
    bool appeared = false;    ///< The source did not see it being created, so it may be older than its lifetime shows.
    Serial predecessor = noObject;      ///< The object that had its id before.
    std::vector<LifeInterval> lifetime; ///< In order. Intervals that ended in dropped frames are left out.
    /// Those that bring, enable, disable or remove it, in order. The ones behind its state outlast their frames.
    std::vector<std::shared_ptr<const PendingRequest>> requests;
    std::vector<Suspension> suspensions; ///< In order, and trimmed like `lifetime`.
    std::shared_ptr<const Scene> scene;  ///< The one that held when it was made. Null if the source did not say.

    /// That scene's `pathInProject`.
    [[nodiscard]] std::string_view scenePath() const { return scene ? scene->pathInProject : std::string_view(); }
};

/// An object's part in the lifecycle, with the requests that brought it about.
struct Status {
    Life life = Life::Unborn;
    bool ownFlag = true;
    bool combined = true;
    bool marked = false;
    bool reparented = false;         ///< Since the last state phase, so its combined state may be out of date.
    std::optional<bool> requested{}; ///< What the pending request to enable or disable it asks for.
    Seq request = noSeq;             ///< The record of `requested`.
    Seq flagCause = noSeq;           ///< The request that set `ownFlag`; none if it is as created.
    Seq endCause = noSeq;            ///< The request that marked or cancelled it.

    [[nodiscard]] bool exists() const { return life == Life::Alive || life == Life::Pending; }
    bool operator==(const Status&) const = default;
};

struct ComponentState {
    bool removed = false;
    bool failed = false; ///< It gets no more calls because of an error.
    Seq endCause = noSeq;
    Fields changed; ///< The properties that differ from the origin's.

    bool operator==(const ComponentState&) const = default;
};

using Alarm = note::AlarmSet; ///< As it was last reported.

/// An object at one moment, but for its transform. A destroyed one stays as it was last, and remembers where it stood.
struct ObjectState {
    Serial parent = noObject;
    Status status;

    // Links among the objects that are alive.
    Serial firstChild = noObject;
    Serial lastChild = noObject;
    Serial previousSibling = noObject;
    Serial nextSibling = noObject;

    std::vector<std::shared_ptr<const ComponentState>> components; ///< Null or missing while as authored.
    std::vector<Fields> fields; ///< By component, its state beyond its properties, such as a script's `self`.
    std::vector<Alarm> alarms;  ///< Those that are running, by slot.

    [[nodiscard]] bool alive() const { return status.life == Life::Alive; }
    [[nodiscard]] const ComponentState& component(std::size_t index) const;
    [[nodiscard]] const Fields& fieldsOf(std::size_t index) const;
};

/// A request that has yet to take effect.
struct PendingRequest {
    Seq seq = noSeq;
    FrameNumber frame = 0; ///< When it was asked.
    PhaseId phase;
    RequestRecord request; ///< Has who asked, and for what.
    Due due;               ///< Later than the request's own, if it is an alarm that has stood still.
    bool paused = false;   ///< An alarm or a wait of a disabled object: due that soon only if that is enabled at once.
};

/// A scene that a run has entered. It holds until the next one does.
struct EnteredScene {
    std::shared_ptr<const Scene> scene;
    Position from;
    Seq record = noSeq;                              ///< The first that came after.
    std::shared_ptr<const PendingRequest> request{}; ///< That asked for it. Null for the one that the run began with.
    std::string caller{}; ///< The name of the object that made that request, which mostly ends with its own scene.
    /// The other scenes that the run has been in and that have prefabs, the latest first.
    std::vector<std::shared_ptr<const Scene>> earlier{};

    /// What a spawn of that name makes now: the scene's own prefab, or else an earlier scene's. May be null.
    [[nodiscard]] const Prefab* findPrefab(std::string_view name) const;
    [[nodiscard]] std::vector<const Prefab*> prefabs() const; ///< All that can be spawned, the scene's own first.
};

} // namespace fw
