#include "core/run/profile.h"

#include <array>

namespace fw {

std::span<const std::string_view> namesOf(PhaseRole /*any*/) {
    static constexpr std::array<std::string_view, 10> names{"other",       "load",    "input",  "state",     "events",
                                                            "fixedUpdate", "physics", "motion", "collision", "draw"};
    return names;
}

std::span<const std::string_view> namesOf(CallbackRole /*any*/) {
    static constexpr std::array<std::string_view, 15> names{"other",   "update",    "fixedUpdate", "draw",    "event",
                                                            "alarm",   "collision", "init",        "destroy", "step",
                                                            "keyHeld", "keyPress",  "keyRelease",  "mouse",   "task"};
    return names;
}

std::span<const std::string_view> namesOf(RequestRole /*any*/) {
    static constexpr std::array<std::string_view, 15> names{
        "other",     "enable", "disable",  "toggle", "spawn", "remove",    "removeNow", "removeComponent",
        "setParent", "send",   "setAlarm", "move",   "set",   "loadScene", "wait"};
    return names;
}

std::span<const std::string_view> namesOf(RequestOutcome /*any*/) {
    static constexpr std::array<std::string_view, 3> names{"done", "overridden", "dropped"};
    return names;
}

std::span<const std::string_view> namesOf(TransitionRole /*any*/) {
    static constexpr std::array<std::string_view, 9> names{"other",     "created",    "enabled", "disabled", "marked",
                                                           "destroyed", "reparented", "putBack", "kept"};
    return names;
}

std::span<const std::string_view> namesOf(ReasonRole /*any*/) {
    static constexpr std::array<std::string_view, 5> names{"other", "aboutToBeDisabled", "culled", "noHandler",
                                                           "standsStill"};
    return names;
}

std::span<const std::string_view> namesOf(ComponentRole /*any*/) {
    static constexpr std::array<std::string_view, 9> names{"other",  "area",   "collider", "body", "mover",
                                                           "visual", "camera", "script",   "local"};
    return names;
}

std::span<const std::string_view> namesOf(LifecycleRule /*any*/) {
    static constexpr std::array<std::string_view, 24> names{"spawnWaits",
                                                            "spawnNeedsParent",
                                                            "markedFinishesPhase",
                                                            "disabledFinishesFrame",
                                                            "enabledIsNotYetDrawn",
                                                            "lastRequestWins",
                                                            "eventNeedsTarget",
                                                            "alarmsStandStill",
                                                            "fixedStepsAreCapped",
                                                            "childrenOutliveParent",
                                                            "markOutlastsReparenting",
                                                            "markedIsStillCalled",
                                                            "resumedWaits",
                                                            "disabledAtOnce",
                                                            "noCallback",
                                                            "callOrder",
                                                            "sceneChangeWaits",
                                                            "sceneChangeDestroys",
                                                            "lastSceneWins",
                                                            "survivorKeepsId",
                                                            "tasksFollowUpdate",
                                                            "tasksStandStill",
                                                            "tasksEndWithComponent",
                                                            "componentSwitchedOff"};
    return names;
}

void Profile::describeComponent(const std::string& name, ComponentRole role, std::optional<PhaseId> phase,
                                std::string text) {
    components.set({name, role, phase, std::move(text), components[components.add({name})].defaults});
}

const EngineEvent* Profile::findEvent(std::string_view name) const {
    const auto found = std::ranges::find(events, name, &EngineEvent::name);
    return found != events.end() ? &*found : nullptr;
}

} // namespace fw
