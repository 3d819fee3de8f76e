#pragma once

#include "core/run/vocabulary.h"

#include <framewalk/value.h>

// An engine has its own names. A role tells the debugger what one of them means; with the role `Other`, the debugger
// shows the name and draws no conclusion. docs/traces.md lists the roles.

namespace fw {

enum class PhaseRole : std::uint8_t {
    Other,
    Load,
    Input,  ///< Requests from outside the game are made here.
    State,  ///< Requests to enable or disable take effect here.
    Events, ///< Events are delivered in the order sent.
    FixedUpdate,
    Physics, ///< A fixed step of the simulation, which moves objects before its calls.
    Motion,  ///< The same once a frame.
    Collision,
    Draw, ///< It runs once for each camera.
};

enum class CallbackRole : std::uint8_t {
    Other,
    Update,
    FixedUpdate,
    Draw,
    Event,
    Alarm,
    Collision,
    Init,
    Destroy,
    Step, ///< Once a frame like `Update`, but before or after it.
    KeyHeld,
    KeyPress,
    KeyRelease,
    Mouse,
    Task, ///< Resumes a task. Its cause is the `Wait`. No component lists it among its callbacks.
};

enum class RequestRole : std::uint8_t {
    Other,
    Enable,
    Disable,
    Toggle,
    Spawn,
    Remove,
    RemoveNow,
    RemoveComponent,
    SetParent,
    Send,
    SetAlarm,
    Move,
    Set,
    LoadScene,
    Wait, ///< Of a task of `component`: for so many `frames`, or for the seconds in `value`.
};

enum class RequestOutcome : std::uint8_t { Done, Overridden, Dropped };

enum class TransitionRole : std::uint8_t {
    Other,
    Created,
    Enabled,
    Disabled,
    Marked,
    Destroyed,
    Reparented,
    PutBack,
    Kept, ///< It outlasts a change of scene, with its descendants.
};

enum class ReasonRole : std::uint8_t {
    Other,
    AboutToBeDisabled,
    Culled,    ///< The last component that was called ended the object's drawing for this camera.
    NoHandler, ///< It holds for any two areas that overlap and have no collision callback, so it need not be reported.
    StandsStill, ///< The waits of a disabled object's tasks do not count down.
};

enum class ComponentRole : std::uint8_t {
    Other,
    Area,     ///< A box, by its properties `size` and `offset`, that collides with others of its type.
    Collider, ///< The same, but it belongs to the nearest `Body` at or above it. The `shape` `mesh` has no known size.
    Body,
    Mover, ///< It moves its object by a fixed amount in each frame.
    Visual,
    Camera,
    Script,
    Local, ///< Like all with a role but a `Script`, it reads nothing of other objects, and changes them only by
           ///< requests.
};

/// What an engine's lifecycle may do. Why gives one as a reason only if the profile has words for it.
enum class LifecycleRule : std::uint8_t {
    SpawnWaits,
    SpawnNeedsParent,
    MarkedFinishesPhase,
    DisabledFinishesFrame,
    EnabledIsNotYetDrawn,
    LastRequestWins,
    EventNeedsTarget,
    AlarmsStandStill,
    FixedStepsAreCapped,
    ChildrenOutliveParent,
    MarkOutlastsReparenting,
    MarkedIsStillCalled,
    ResumedWaits,
    DisabledAtOnce,
    NoCallback,
    CallOrder,
    SceneChangeWaits,
    SceneChangeDestroys,
    LastSceneWins,
    SurvivorKeepsId,
    TasksFollowUpdate,
    TasksStandStill,
    TasksEndWithComponent,
    ComponentSwitchedOff,
};

[[nodiscard]] std::span<const std::string_view> namesOf(PhaseRole);
[[nodiscard]] std::span<const std::string_view> namesOf(CallbackRole);
[[nodiscard]] std::span<const std::string_view> namesOf(RequestRole);
[[nodiscard]] std::span<const std::string_view> namesOf(RequestOutcome);
[[nodiscard]] std::span<const std::string_view> namesOf(TransitionRole);
[[nodiscard]] std::span<const std::string_view> namesOf(ReasonRole);
[[nodiscard]] std::span<const std::string_view> namesOf(ComponentRole);
[[nodiscard]] std::span<const std::string_view> namesOf(LifecycleRule);

using PhaseId = NameId<PhaseRole>;
using CallbackId = NameId<CallbackRole>;
using RequestId = NameId<RequestRole>;
using TransitionId = NameId<TransitionRole>;
using ReasonId = NameId<ReasonRole>;

template <class Role>
struct ProfileEntry {
    std::string name;
    Role role = Role::Other;
    /// Of a callback, the phase in which enabled objects get it. Of a collision shape, the phase that tests it.
    std::optional<PhaseId> phase{};
    /// Of a reason, why the call was left out. Of a collision shape, what brings its call about. Of a request, what
    /// it asks for, with `{object}`, `{parent}`, `{event}` and `{value}` for its arguments.
    std::string text{};
    /// Of a component type: its properties, less code and rules. Without them, each object lists all of its own.
    std::optional<Fields> defaults{};
};

/// An event that the engine itself sends.
struct EngineEvent {
    std::string name;
    std::string text; ///< When it is sent: `its combined state went on`.
};

class CallbackRoles {
public:
    void add(CallbackRole role) { bits_ |= bit(role); }
    [[nodiscard]] bool has(CallbackRole role) const { return (bits_ & bit(role)) != 0; }
    bool operator==(const CallbackRoles&) const = default;

private:
    static std::uint16_t bit(CallbackRole role) {
        return static_cast<std::uint16_t>(1U << static_cast<unsigned>(role));
    }

    std::uint16_t bits_ = 0;
};

/// What an engine says about itself. It may gain names during a run; an id never changes its meaning.
struct Profile {
    std::string engine;
    std::string folder; ///< Of the game's scripts and images, from that of its trace. May be empty.
    /// The source reports every phase, call and request. Only then can a missing call be explained.
    bool complete = false;
    bool childrenInheritEnabled = false;

    Vocabulary<ProfileEntry<PhaseRole>> phases; ///< In the order in which they run.
    Vocabulary<ProfileEntry<CallbackRole>> callbacks;
    Vocabulary<ProfileEntry<RequestRole>> requests;
    Vocabulary<ProfileEntry<TransitionRole>> transitions;
    Vocabulary<ProfileEntry<ReasonRole>> reasons;
    Vocabulary<ProfileEntry<ComponentRole>> components;
    std::vector<EngineEvent> events;
    std::map<LifecycleRule, std::string> rules; ///< Each as a clause: `only the last request counts`.

    [[nodiscard]] const std::string& nameOf(PhaseId id) const { return phases[id].name; }
    [[nodiscard]] const std::string& nameOf(CallbackId id) const { return callbacks[id].name; }
    [[nodiscard]] const std::string& nameOf(RequestId id) const { return requests[id].name; }
    [[nodiscard]] const std::string& nameOf(TransitionId id) const { return transitions[id].name; }
    /// Gives a component type its role. Only before the run has begun.
    void describeComponent(const std::string& name, ComponentRole role, std::optional<PhaseId> phase = {},
                           std::string text = {});
    [[nodiscard]] const EngineEvent* findEvent(std::string_view name) const;
};

} // namespace fw
