#include <framewalk/lifecycle.h>

#include <array>

namespace fw {

std::span<const std::string_view> namesOf(Phase /*any*/) {
    static constexpr std::array<std::string_view, phaseCount> names{
        "load",   "between",  "spawn",      "state",   "events",      "beginStep", "alarm",
        "key",    "keyPress", "keyRelease", "mouse",   "fixedUpdate", "physics",   "update",
        "motion", "outside",  "collision",  "endStep", "delete",      "draw"};
    return names;
}

std::span<const std::string_view> namesOf(Callback /*any*/) {
    static constexpr std::array<std::string_view, callbackCount> names{
        "init",        "onEvent",     "beginStep", "onAlarm",   "onKey",   "onKeyPress", "onKeyRelease", "onMouse",
        "fixedUpdate", "onCollision", "update",    "onOutside", "endStep", "draw",       "destroy"};
    return names;
}

std::span<const std::string_view> namesOf(ActionKind /*any*/) {
    static constexpr std::array<std::string_view, 13> names{
        "enable",    "disable", "toggle",   "spawn", "remove", "removeNow", "removeComponent",
        "setParent", "send",    "setAlarm", "move",  "set",    "loadScene"};
    return names;
}

std::span<const std::string_view> namesOf(MouseButton /*any*/) {
    static constexpr std::array<std::string_view, 3> names{"left", "middle", "right"};
    return names;
}

} // namespace fw
