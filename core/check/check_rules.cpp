#include "core/base/text.h"
#include "core/check/checker.h"
#include "core/scene/keys.h"
#include "core/scene/script_data.h"
#include "core/world/property_changes.h"

#include <algorithm>

namespace fw {
namespace {

/// The name of a condition that asks about an argument which the callback does not have; empty if there is none.
std::string_view misplacedCondition(const Rule& rule) {
    constexpr CallbackSet withKey{Callback::OnKey, Callback::OnKeyPress, Callback::OnKeyRelease, Callback::OnMouse};
    if (rule.when.event && rule.on != Callback::OnEvent) {
        return "event";
    }
    if (rule.when.slot && rule.on != Callback::OnAlarm) {
        return "slot";
    }
    return rule.when.key && !withKey.has(rule.on) ? "key" : "";
}

std::string whyNoSuchSlot(int slot) {
    return slot < 0 || slot >= alarmSlotCount ? "the slots are 0 to " + std::to_string(alarmSlotCount - 1) : "";
}

/// Why its conditions can never hold; empty if they can.
std::string whyNeverRuns(const Rule& rule, bool inPrefab) {
    const std::string callback(nameOf(rule.on));
    if (const std::string_view condition = misplacedCondition(rule); !condition.empty()) {
        return callback + " has no " + inQuotes(condition) + " to compare";
    }
    if (std::string reason = rule.when.key ? whyNoSuchKey(*rule.when.key) : "";
        !reason.empty() && rule.on != Callback::OnMouse) {
        return reason;
    }
    if (std::string reason = whyNoSuchSlot(rule.when.slot.value_or(0)); !reason.empty()) {
        return reason;
    }
    constexpr CallbackSet inLoad{Callback::Init, Callback::OnEvent, Callback::Destroy};
    if (rule.when.frame == 0 && !inLoad.has(rule.on)) {
        return "frame 0 is the load, which has no " + callback;
    }
    if (rule.when.frame > 0 && rule.on == Callback::Init && !inPrefab) {
        return "the scene's own objects get init in frame 0";
    }
    return {};
}

std::string whyNoSuchScene(const std::string& path, const SceneFolder& folder) {
    const Result<FilePath> file = folder.fromProject(path);
    if (!file) {
        return file.error().message;
    }
    return folder.isRegularFile(*file) ? "" : "the project has no file " + inQuotes(path);
}

} // namespace

void Checker::checkRule(const Rule& rule, const Location& location) {
    const Action& action = rule.action;
    if (!rule.unknown.empty()) {
        checkUnknown(rule.unknown, fieldsOf(action.kind), location);
    }
    checkUnknown(rule.when.unknown, fieldsOf(FilePart::Conditions), location);
    if (const std::string reason = whyNeverRuns(rule, !prefab_.empty()); !reason.empty()) {
        warn("idle-rule", location.at("if"), "it never runs: " + reason);
    }
    if (isListed(argumentsOf(action.kind), "target")) {
        checkOtherIsKnown(rule, action.target, location.at("target"));
    }
    if (isListed(argumentsOf(action.kind), "parent")) {
        checkOtherIsKnown(rule, action.parent, location.at("parent"));
    }
    checkAction(action, location);
}

void Checker::checkOtherIsKnown(const Rule& rule, const ObjectId& id, const Location& location) {
    if (id == "$other" && rule.on != Callback::OnCollision && rule.on != Callback::OnEvent) {
        warn("dangling-reference", location, R"("$other" names nothing outside onCollision and onEvent)");
    }
}

void Checker::checkAction(const Action& action, const Location& location) {
    const auto refuseIf = [&](bool refused, std::string_view field, const std::string& reason) {
        if (refused) {
            warn("refused-rule", location.at(field), "it will be refused: " + reason);
        }
    };
    const auto isSelf = [&](const ObjectId& id) { return id.empty() || id == "$self" || id == object_->id; };
    switch (action.kind) {
    case ActionKind::Spawn:
        refuseIf(action.prefab.empty(), "do", R"(spawn needs a "prefab")");
        break;
    case ActionKind::RemoveNow:
        refuseIf(true, "do", "removeNow works only between frames; a rule must use remove");
        break;
    case ActionKind::RemoveComponent:
        checkNamedComponent(action, location);
        break;
    case ActionKind::SetParent:
        refuseIf(!action.parent.empty() && (action.parent == action.target ||
                                            (self_ == object_ && isSelf(action.parent) && isSelf(action.target))),
                 "parent", "an object cannot be its own parent");
        break;
    case ActionKind::Send:
        refuseIf(action.event.empty(), "do", R"(send needs an "event")");
        refuseIf(action.event == "ready" || action.event == "enable" || action.event == "disable", "event",
                 "only the world sends " + inQuotes(action.event));
        break;
    case ActionKind::SetAlarm: {
        const std::string reason = whyNoSuchSlot(action.slot);
        refuseIf(!reason.empty(), "slot", reason);
        break;
    }
    case ActionKind::Move:
        refuseIf(!action.position, "do", R"(move needs a "position")");
        break;
    case ActionKind::Set:
        refuseIf(!action.position && !action.rotation && !action.scale && action.properties.empty(), "do",
                 R"(set needs a "position", a "rotation", a "scale" or "properties")");
        if (!action.properties.empty()) {
            checkNamedComponent(action, location);
        }
        break;
    case ActionKind::LoadScene:
        if (const std::string reason = action.scene.empty() ? "" : whyNoSuchScene(action.scene, folder_);
            !reason.empty()) {
            warn("missing-file", location.at("scene"), reason);
        }
        break;
    case ActionKind::Enable:
    case ActionKind::Disable:
    case ActionKind::Toggle:
    case ActionKind::Remove:
        break;
    }
}

void Checker::checkNamedComponent(const Action& action, const Location& location) {
    const bool own = action.target.empty() || action.target == "$self";
    const SceneObject* target = own ? self_ : index_.resolve(action.target, prefab_);
    if (target == nullptr) {
        return;
    }
    const auto components = index_.componentsOf(*target);
    const int* index = std::get_if<int>(&action.component);
    const std::string* id = std::get_if<std::string>(&action.component);
    const std::ptrdiff_t place =
        id != nullptr ? std::ranges::find(components, *id, &ComponentData::id) - components.begin() : *index;
    if (place < 0 || place >= std::ssize(components)) {
        warn("dangling-reference", location.at("component"),
             inQuotes(target->displayName()) + " has no component " +
                 (id != nullptr ? "with the id " + inQuotes(*id) : std::to_string(place) + " (they count from 0)"));
        return;
    }
    const ComponentType* type = registry_.find(components[static_cast<std::size_t>(place)]->type);
    if (action.kind != ActionKind::Set || type == nullptr || type->name == scriptType) { // A script takes any field.
        return;
    }
    for (const auto& [name, value] : action.properties) {
        if (const auto allowed = checkPropertyChange(*type, name, asPropertyValue(*type, name, value)); !allowed) {
            warn("refused-rule", location.at("properties"), "it will be refused: " + allowed.error().message);
        }
    }
}

} // namespace fw
