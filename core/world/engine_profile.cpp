#include "core/world/engine_profile.h"

namespace fw {
namespace {

PhaseRole roleOf(Phase phase) {
    // clang-format off
    switch (phase) {
    case Phase::Load:        return PhaseRole::Load;
    case Phase::Between:     return PhaseRole::Input;
    case Phase::State:       return PhaseRole::State;
    case Phase::Events:      return PhaseRole::Events;
    case Phase::FixedUpdate: return PhaseRole::FixedUpdate;
    case Phase::Physics:     return PhaseRole::Physics;
    case Phase::Motion:      return PhaseRole::Motion;
    case Phase::Collision:   return PhaseRole::Collision;
    case Phase::Draw:        return PhaseRole::Draw;
    default:                 return PhaseRole::Other;
    }
    // clang-format on
}

std::pair<CallbackRole, std::optional<Phase>> roleAndPhaseOf(Callback callback) {
    // clang-format off
    switch (callback) {
    case Callback::Init:         return {CallbackRole::Init, std::nullopt};
    case Callback::OnEvent:      return {CallbackRole::Event, Phase::Events};
    case Callback::BeginStep:    return {CallbackRole::Step, Phase::BeginStep};
    case Callback::OnAlarm:      return {CallbackRole::Alarm, Phase::Alarm};
    case Callback::OnKey:        return {CallbackRole::KeyHeld, Phase::Key};
    case Callback::OnKeyPress:   return {CallbackRole::KeyPress, Phase::KeyPress};
    case Callback::OnKeyRelease: return {CallbackRole::KeyRelease, Phase::KeyRelease};
    case Callback::OnMouse:      return {CallbackRole::Mouse, Phase::Mouse};
    case Callback::FixedUpdate:  return {CallbackRole::FixedUpdate, Phase::FixedUpdate};
    case Callback::Update:       return {CallbackRole::Update, Phase::Update};
    case Callback::OnCollision:  return {CallbackRole::Collision, Phase::Collision};
    case Callback::EndStep:      return {CallbackRole::Step, Phase::EndStep};
    case Callback::Draw:         return {CallbackRole::Draw, Phase::Draw};
    case Callback::Destroy:      return {CallbackRole::Destroy, std::nullopt};
    default:                     return {CallbackRole::Other, std::nullopt};
    }
    // clang-format on
}

RequestRole roleOf(ActionKind kind) {
    // clang-format off
    switch (kind) {
    case ActionKind::Enable:          return RequestRole::Enable;
    case ActionKind::Disable:         return RequestRole::Disable;
    case ActionKind::Toggle:          return RequestRole::Toggle;
    case ActionKind::Spawn:           return RequestRole::Spawn;
    case ActionKind::Remove:          return RequestRole::Remove;
    case ActionKind::RemoveNow:       return RequestRole::RemoveNow;
    case ActionKind::RemoveComponent: return RequestRole::RemoveComponent;
    case ActionKind::SetParent:       return RequestRole::SetParent;
    case ActionKind::Send:            return RequestRole::Send;
    case ActionKind::SetAlarm:        return RequestRole::SetAlarm;
    case ActionKind::Move:            return RequestRole::Move;
    case ActionKind::Set:             return RequestRole::Set;
    case ActionKind::LoadScene:       return RequestRole::LoadScene;
    default:                          return RequestRole::Other;
    }
    // clang-format on
}

Fields defaultsOf(const ComponentType& type) {
    Fields defaults;
    for (const PropertyInfo& property : type.properties) {
        if (property.kind != PropertyKind::Code && property.kind != PropertyKind::Rules) {
            defaults.push_back({property.name, property.defaultValue});
        }
    }
    return defaults;
}

void addNames(Profile& profile) {
    for (const std::string_view name : namesOf(Phase{})) {
        profile.phases.add({std::string(name), roleOf(static_cast<Phase>(profile.phases.size()))});
    }
    for (const std::string_view name : namesOf(Callback{})) {
        const auto [role, phase] = roleAndPhaseOf(static_cast<Callback>(profile.callbacks.size()));
        profile.callbacks.add({std::string(name), role, phase ? std::optional(idOf(*phase)) : std::nullopt});
    }
    profile.callbacks.add({"task", taskCallback.role});
    for (const std::string_view name : namesOf(ActionKind{})) {
        profile.requests.add({std::string(name), roleOf(static_cast<ActionKind>(profile.requests.size()))});
    }
    profile.requests.add({"wait", waitRequest.role});
    for (const std::string_view name : namesOf(TransitionRole{}).subspan(1)) {
        profile.transitions.add({std::string(name), static_cast<TransitionRole>(profile.transitions.size() + 1)});
    }
}

} // namespace

Profile engineProfile(const Registry& registry) {
    Profile profile;
    profile.engine = "Framewalk";
    profile.complete = true;
    profile.childrenInheritEnabled = true;
    addNames(profile);
    for (const ComponentType& type : registry.types()) {
        profile.components.add({.name = type.name, .defaults = defaultsOf(type)});
    }
    profile.reasons.add(
        {"hidden", hiddenReason.role, {}, "it is about to be disabled, and is left out of draw already"});
    profile.reasons.add({"culled",
                         culledReason.role,
                         {},
                         "found it out of that camera's view, so its later components were not drawn"});
    profile.reasons.add({"standsStill", standsStillReason.role, {}, "it is disabled, so its tasks stand still"});
    profile.events = {
        {"ready", "it is new"}, {"enable", "its combined state went on"}, {"disable", "its combined state went off"}};
    profile.rules = {
        {LifecycleRule::SpawnWaits, "a spawn waits for the next spawn phase"},
        {LifecycleRule::SpawnNeedsParent, "a spawn is dropped if its parent has been removed"},
        {LifecycleRule::MarkedFinishesPhase, "who gets a phase's calls is fixed when it begins"},
        {LifecycleRule::DisabledFinishesFrame, "an object that is about to be disabled finishes the frame's logic"},
        {LifecycleRule::EnabledIsNotYetDrawn, "nothing is drawn in a frame in which it had no update"},
        {LifecycleRule::LastRequestWins, "only the last request counts"},
        {LifecycleRule::EventNeedsTarget, "an event is dropped if its target is gone"},
        {LifecycleRule::AlarmsStandStill, "the alarms of a disabled object stand still"},
        {LifecycleRule::FixedStepsAreCapped, "a frame has at most maxFixedSteps"},
        {LifecycleRule::ChildrenOutliveParent, "a child that is kept takes the place of its destroyed parent"},
        {LifecycleRule::MarkOutlastsReparenting, "a mark outlasts a change of parent"},
        {LifecycleRule::SceneChangeWaits, "the frame finishes and is drawn before the scene changes"},
        {LifecycleRule::SceneChangeDestroys,
         "a change of scene destroys all but the persistent objects and their descendants"},
        {LifecycleRule::LastSceneWins, "only the last request for a scene counts"},
        {LifecycleRule::SurvivorKeepsId, "a new scene's object is not created if one that survived has its id"},
        {LifecycleRule::TasksFollowUpdate, "a task is resumed after its component's place in update"},
        {LifecycleRule::TasksStandStill, "the tasks of a disabled object stand still"},
        {LifecycleRule::TasksEndWithComponent, "a task ends with its component"},
        {LifecycleRule::ComponentSwitchedOff, "a component that is switched off in the scene is left out of the run"}};
    return profile;
}

PhaseId idOf(Phase phase) {
    return {static_cast<std::uint16_t>(phase), roleOf(phase)};
}

CallbackId idOf(Callback callback) {
    return {static_cast<std::uint16_t>(callback), roleAndPhaseOf(callback).first};
}

RequestId idOf(ActionKind kind) {
    return {static_cast<std::uint16_t>(kind), roleOf(kind)};
}

TransitionId idOf(TransitionRole transition) {
    return {static_cast<std::uint16_t>(static_cast<int>(transition) - 1), transition};
}

CallbackRoles rolesOf(CallbackSet callbacks) {
    CallbackRoles roles;
    for (std::size_t index = 0; index < callbackCount; ++index) {
        if (const CallbackRole role = idOf(static_cast<Callback>(index)).role;
            callbacks.has(static_cast<Callback>(index)) && role != CallbackRole::Other) {
            roles.add(role);
        }
    }
    return roles;
}

} // namespace fw
