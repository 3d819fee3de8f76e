#include "core/debug/history/record_text.h"

#include "core/base/text.h"
#include "core/debug/history/component_state.h"
#include "core/scene/script_data.h"

#include <algorithm>

namespace fw {
namespace {

std::string eventText(const std::string& event, const Value& value, Digits digits) {
    return inQuotes(event) + (value.empty() ? "" : " = " + valueText(value, digits));
}

std::string indexText(std::size_t index) {
    return " [" + std::to_string(index) + "]";
}

/// `position to (1, 0, 0), speed to 4`, with `joint` in place of ` to `.
std::string valuesText(const RequestRecord& request, bool withPosition, const char* joint, Digits digits) {
    std::string text;
    const auto add = [&](const std::string& name, const Value& value) {
        text += (text.empty() ? "" : ", ") + name + joint + valueText(value, digits);
    };
    for (const auto& [name, part] : {std::pair("position", withPosition ? request.position : std::nullopt),
                                     {"rotation", request.rotation},
                                     {"scale", request.scale}}) {
        if (part) {
            add(name, widen(*part));
        }
    }
    for (const Field& property : request.properties) {
        add(property.name, property.value);
    }
    return text;
}

/// Puts each argument in for its `{name}`, but not into another argument's text.
std::string filledIn(std::string_view pattern,
                     std::initializer_list<std::pair<std::string_view, std::string>> arguments) {
    std::string text;
    while (!pattern.empty()) {
        const auto* const named =
            std::ranges::find_if(arguments, [&](const auto& it) { return pattern.starts_with(it.first); });
        const bool isArgument = named != arguments.end();
        text += isArgument ? std::string_view(named->second) : pattern.substr(0, 1);
        pattern.remove_prefix(isArgument ? named->first.size() : 1);
    }
    return text;
}

} // namespace

std::string componentText(const ComponentData& authored, std::size_t index) {
    if (authored.type.empty()) {
        return "component " + (authored.id.empty() ? std::to_string(index) : authored.id);
    }
    const FilePath* file = scriptFileOf(authored);
    // Making a prefab gives such ids, which say less than the file's name.
    const bool isGenerated = authored.id.substr(0, authored.id.find_last_not_of("0123456789") + 1) == "script";
    if (!authored.id.empty() && !(isGenerated && file != nullptr)) {
        return authored.type + " " + authored.id;
    }
    if (file != nullptr) {
        return authored.type + " " + pathToUtf8(pathFromUtf8(file->path).filename());
    }
    return authored.type + (authored.type == scriptType ? indexText(index) : "");
}

std::string componentText(std::span<const ComponentData> components, std::size_t index) {
    if (index >= components.size()) {
        return {};
    }
    std::string text = componentText(components[index], index);
    for (std::size_t other = 0; other < components.size(); ++other) {
        const ComponentData& sibling = components[other];
        if (other != index && sibling.type == components[index].type && componentText(sibling, other) == text) {
            return text + indexText(index);
        }
    }
    return text;
}

std::string componentText(const History& history, Serial object, std::size_t index) {
    const auto& origin = history.info(object).origin;
    return origin ? componentText(origin->components, index) : std::string();
}

std::string componentText(const History& history, CallSite site) {
    if (!authoredComponent(history.info(site.object), site.component).type.empty()) {
        return componentText(history, site.object, site.component);
    }
    const std::string type(history.typeName(site.type));
    return site.component == 0 ? type : (type.empty() ? "component" : type) + indexText(site.component);
}

std::string sourceText(const Source& source, const History& history, std::optional<FrameNumber> frame) {
    Source named = source;
    if (auto script = InlineScript::fromName(source.file)) {
        const FrameNumber when = frame.value_or(history.lastFrame());
        const EnteredScene* entered = history.sceneAt(history.endOf(when));
        const Prefab* prefab = entered != nullptr ? entered->findPrefab(script->prefab) : nullptr;
        if (prefab != nullptr) {
            const auto member = std::ranges::find(prefab->objects, script->object, &SceneObject::id);
            script->object = member != prefab->objects.end() ? member->displayName() : script->object;
        } else if (const Serial object = history.findIn(when, script->object);
                   script->prefab.empty() && object != noObject) {
            script->object = history.info(object).name;
        }
        named.file = script->name();
    }
    return named.text();
}

std::string requestText(const Profile& profile, const RequestRecord& request, const NameOf& name, Digits digits) {
    const std::string object(name(request.object));
    if (const std::string& pattern = profile.requests[request.request].text; !pattern.empty()) {
        return filledIn(pattern,
                        {{"{object}", object},
                         {"{parent}", request.parent == noObject ? "nothing" : std::string(name(request.parent))},
                         {"{event}", request.event},
                         {"{value}", request.value.empty() ? "" : valueText(request.value, digits)}});
    }
    const std::string parent = request.parent == noObject ? "" : " under " + std::string(name(request.parent));
    switch (request.request.role) {
    case RequestRole::Toggle:
        return "toggle " + object + (!request.enabled ? "" : *request.enabled ? " on" : " off");
    case RequestRole::Spawn: {
        const std::string given = valuesText(request, false, " ", digits);
        return "spawn " + object + parent + (request.enabled == false ? ", disabled" : "") +
               (given.empty() ? "" : ", with " + given);
    }
    case RequestRole::Set: {
        const std::string given = valuesText(request, true, " to ", digits);
        return "set " + (given.empty() ? "nothing of " + object : object + "'s " + given);
    }
    case RequestRole::LoadScene:
        return request.scene.empty() ? "restart the scene" : "load the scene " + request.scene;
    case RequestRole::Wait:
        return "wait " + (request.value.empty() ? counted(static_cast<std::size_t>(request.frames), "frame")
                                                : valueText(request.value, digits) + " s");
    case RequestRole::Remove:
        return "remove " + object + (request.keepChildren ? ", keeping its children" : "");
    case RequestRole::RemoveComponent:
        return "remove component " + std::to_string(request.component) + " of " + object;
    case RequestRole::SetParent:
        return "put " + object + (parent.empty() ? " at the top level" : parent);
    case RequestRole::Send:
        return "send " + eventText(request.event, request.value, digits) + " to " + object;
    case RequestRole::SetAlarm: {
        const std::string alarm = "alarm " + std::to_string(request.slot) + " of " + object;
        return request.frames > 0 ? "set " + alarm + " to " + std::to_string(request.frames) : "stop " + alarm;
    }
    case RequestRole::Move:
        return "move " + object + (request.position ? " to " + valueText(widen(*request.position), digits) : "");
    default:
        return profile.nameOf(request.request) + " " + object;
    }
}

std::string argumentText(const CallRecord& call, const NameOf& name, Digits digits) {
    if (!call.event.empty()) {
        return eventText(call.event, call.value, digits) +
               (call.sender == noObject ? "" : " from " + std::string(name(call.sender)));
    }
    if (call.slot >= 0) {
        return "slot " + std::to_string(call.slot);
    }
    if (call.mouse) {
        return std::string(nameOf(call.mouse->button)) + (call.mouse->down ? " down" : " up") + " at (" +
               numberText(call.mouse->at.x, digits) + ", " + numberText(call.mouse->at.y, digits) + ")";
    }
    if (call.other != noObject) {
        return "with " + std::string(name(call.other));
    }
    if (call.camera != noObject) {
        return "for " + std::string(name(call.camera));
    }
    return call.key;
}

} // namespace fw
