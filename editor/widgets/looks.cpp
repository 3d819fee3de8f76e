#include "editor/widgets/looks.h"

#include "core/run/profile.h"
#include "core/scene/prefab_root.h"
#include "editor/model/base/qt_text.h"

#include <algorithm>

namespace fw {
namespace {

struct ComponentLook {
    std::string_view type;
    const char* iconName;
    ThemeColor color;
};

/// Those that say most about an object come first.
constexpr std::array<ComponentLook, 15> componentLooks{{
    {"Camera", "camera", &ThemeColors::special},
    {"Light", "light", &ThemeColors::warning},
    {"Mesh", "mesh", &ThemeColors::text},
    {"Sprite", "sprite", &ThemeColors::text},
    {"Tiles", "grid", &ThemeColors::text},
    {"Script", "script", &ThemeColors::success},
    {"Rules", "rules", &ThemeColors::success},
    {"RigidBody", "rigid-body", &ThemeColors::accent},
    {"Collider", "collider", &ThemeColors::accent},
    {"Hitbox", "hitbox", &ThemeColors::accent},
    {"Outline", "hitbox", &ThemeColors::accent},
    {"Mover", "mover", &ThemeColors::accent},
    {"Spin", "spin", &ThemeColors::accent},
    {"Probe", "probe", &ThemeColors::success},
    {"Culling", "culling", &ThemeColors::special},
}};

const ComponentLook* findComponentLook(std::string_view type) {
    const auto* found = std::ranges::find(componentLooks, type, &ComponentLook::type);
    return found == componentLooks.end() ? nullptr : found;
}

/// Requests to enable or disable wait for a phase of their own, as in Framewalk's engine.
bool hasStatePhase(const Profile& profile) {
    return profile.phases.firstWith(PhaseRole::State).has_value();
}

} // namespace

StateLook lookOf(ShownState state) {
    switch (state) {
    case ShownState::PendingSpawn:
        return {Theme::tr("Pending spawn"),
                Theme::tr("Requested; it is created in the next spawn phase"),
                "state-pending",
                &ThemeColors::success,
                Qt::DashLine,
                Qt::NoBrush};
    case ShownState::Marked:
        return {Theme::tr("Marked"), Theme::tr("Removed, but alive until the delete phase"),
                "state-marked",      &ThemeColors::error,
                Qt::SolidLine,       Qt::DiagCrossPattern};
    case ShownState::Disabled:
        return {Theme::tr("Disabled"), Theme::tr("Its own flag is off"),
                "state-disabled",      &ThemeColors::dimText,
                Qt::SolidLine,         Qt::BDiagPattern};
    case ShownState::OffThroughParent:
        return {Theme::tr("Off through a parent"),
                Theme::tr("Its own flag is on, but an ancestor is disabled"),
                "state-off-parent",
                &ThemeColors::dimText,
                Qt::DotLine,
                Qt::Dense6Pattern};
    case ShownState::AboutToChange:
        return {Theme::tr("About to change"),
                Theme::tr("It will be enabled or disabled in the next state phase"),
                "state-changing",
                &ThemeColors::warning,
                Qt::SolidLine,
                Qt::Dense4Pattern};
    case ShownState::JustDeleted:
        return {Theme::tr("Just deleted"),
                Theme::tr("Destroyed in this frame; its handles are stale"),
                "state-deleted",
                &ThemeColors::error,
                Qt::DotLine,
                Qt::NoBrush};
    case ShownState::Culled:
        return {Theme::tr("Culled"), Theme::tr("Out of a camera's view, so its later components were not drawn"),
                "state-culled",      &ThemeColors::special,
                Qt::DashDotLine,     Qt::HorPattern};
    case ShownState::Alive:
        break;
    }
    return {Theme::tr("Alive"), Theme::tr("Created and enabled"), "state-alive", &ThemeColors::accent, Qt::SolidLine,
            Qt::SolidPattern};
}

StateLook lookOf(ShownState state, const Profile& profile) {
    StateLook look = lookOf(state);
    const auto reword = [&](const QString& label, const QString& help) {
        look.label = capitalized(label);
        look.help = hasStatePhase(profile) ? look.help : help;
    };
    const QString on = stateWord(profile, TransitionRole::Enabled, Theme::tr("enabled"));
    const QString off = stateWord(profile, TransitionRole::Disabled, Theme::tr("disabled"));
    const QString gone = stateWord(profile, TransitionRole::Destroyed, Theme::tr("deleted"));
    switch (state) {
    case ShownState::Alive:
        reword(look.label, Theme::tr("Created and %1").arg(on));
        break;
    case ShownState::PendingSpawn:
        reword(look.label, Theme::tr("Requested, and not yet created"));
        break;
    case ShownState::Marked:
        reword(stateWord(profile, TransitionRole::Marked, look.label), Theme::tr("It exists until it is %1").arg(gone));
        break;
    case ShownState::Disabled:
        reword(off, Theme::tr("It is itself %1, whatever its ancestors are").arg(off));
        break;
    case ShownState::OffThroughParent:
        reword(hasStatePhase(profile) ? look.label : Theme::tr("%1 through a parent").arg(off),
               Theme::tr("An ancestor is %1").arg(off));
        break;
    case ShownState::AboutToChange:
        reword(look.label, Theme::tr("It will be %1 or %2").arg(on, off));
        break;
    case ShownState::JustDeleted:
        reword(Theme::tr("Just %1").arg(gone), Theme::tr("It ended in this step"));
        break;
    case ShownState::Culled:
        break;
    }
    return look;
}

bool mayOccur(ShownState state, const Profile& profile) {
    if (state == ShownState::Culled) {
        return profile.reasons.firstWith(ReasonRole::Culled).has_value();
    }
    return state != ShownState::AboutToChange || hasStatePhase(profile) || !profile.complete;
}

QString stateWord(const Profile& profile, TransitionRole role, const QString& usual) {
    const auto transition = profile.transitions.firstWith(role);
    return transition && profile.nameOf(*transition) != nameOf(role)
               ? QString::fromStdString(profile.nameOf(*transition)).left(40)
               : usual;
}

QColor stateColor(const Theme& theme, ShownState state) {
    return theme.colors().*lookOf(state).color;
}

QIcon stateIcon(const Theme& theme, ShownState state) {
    const StateLook look = lookOf(state);
    return theme.icon(look.iconName, look.color);
}

QIcon severityIcon(const Theme& theme, Severity severity) {
    if (severity == Severity::Error) {
        return theme.icon("error", &ThemeColors::error);
    }
    return severity == Severity::Warning ? theme.icon("warning", &ThemeColors::warning)
                                         : theme.icon("info", &ThemeColors::dimText);
}

QIcon componentIcon(const Theme& theme, std::string_view type) {
    const ComponentLook* look = findComponentLook(type);
    return look != nullptr ? theme.icon(look->iconName, look->color) : theme.icon("component");
}

QIcon prefabIcon(const Theme& theme, const Prefab& prefab) {
    const SceneObject* root = rootOf(prefab);
    return theme.icon(root != nullptr && !root->prefab.empty() ? "variant" : "prefab", &ThemeColors::accent);
}

QIcon objectIcon(const Theme& theme, const SceneObject& object) {
    if (!object.prefab.empty()) {
        return theme.icon("prefab", &ThemeColors::accent);
    }
    const ComponentLook* best = nullptr;
    const Value* shape = nullptr;
    for (const ComponentData& component : object.components) {
        const ComponentLook* look = findComponentLook(component.type);
        if (look != nullptr && (best == nullptr || look < best)) {
            best = look;
            shape = component.type == "Mesh" ? findField(component.properties, "shape") : nullptr;
        }
    }
    for (const char* name : {"sphere", "capsule", "cylinder", "plane"}) {
        if (shape != nullptr && *shape == Value(name)) {
            return theme.icon(name);
        }
    }
    return best != nullptr ? theme.icon(best->iconName, best->color) : theme.icon("object", &ThemeColors::dimText);
}

} // namespace fw
