#include "core/debug/history/record_text.h"

#include "core/base/text.h"
#include "core/debug/history/history.h"
#include "core/scene/script_data.h"

#include <algorithm>

namespace fw {
namespace {

template <class Items, class Text>
std::string listText(std::string_view open, const Items& items, std::string_view close, Text text) {
    std::string out(open);
    std::string_view separator;
    for (const auto& item : items) {
        out += separator;
        out += text(item);
        separator = ", ";
    }
    out += close;
    return out;
}

struct ValueWords {
    const std::function<std::string(const ObjectId&)>& nameOfObject;

    std::string operator()(const Value& value) const {
        const auto integer = value.largeInteger();
        return integer ? std::to_string(*integer) : std::visit(*this, value.data);
    }
    std::string operator()(std::monostate /*none*/) const { return "nil"; }
    std::string operator()(bool on) const { return on ? "true" : "false"; }
    std::string operator()(double number) const { return numberText(number); }
    std::string operator()(const std::string& text) const { return inQuotes(text); }
    std::string operator()(DVec3 v) const { return listText("(", std::array{v.x, v.y, v.z}, ")", numberText); }
    std::string operator()(DVec4 v) const { return listText("(", std::array{v.x, v.y, v.z, v.w}, ")", numberText); }
    std::string operator()(Color color) const { return color.hex(); }
    std::string operator()(const ObjectRef& object) const {
        return object.id.empty() ? "no object" : nameOfObject(object.id);
    }
    std::string operator()(const PrefabRef& prefab) const { return "prefab " + prefab.name; }
    std::string operator()(const FilePath& file) const { return file.path; }
    std::string operator()(const RuleList& rules) const { return std::to_string(rules.size()) + " rules"; }
    std::string operator()(const ValueList& values) const { return listText("{", values, "}", *this); }
    std::string operator()(const Opaque& opaque) const { return opaque.text; }
    std::string operator()(const Fields& fields) const {
        return listText("{", fields, "}", [this](const Field& it) { return it.name + " = " + (*this)(it.value); });
    }
    std::string operator()(CallbackSet set) const {
        std::vector<Callback> callbacks;
        for (std::size_t index = 0; index < callbackCount; ++index) {
            if (set.has(static_cast<Callback>(index))) {
                callbacks.push_back(static_cast<Callback>(index));
            }
        }
        return listText("{", callbacks, "}", nameOf<Callback>);
    }
};

std::string eventText(const std::string& event, const Value& value) {
    return inQuotes(event) + (value.empty() ? "" : " = " + valueText(value));
}

} // namespace

std::string valueText(const Value& value) {
    return valueText(value, [](const ObjectId& id) { return id; });
}

std::string valueText(const Value& value, const std::function<std::string(const ObjectId&)>& nameOf) {
    return ValueWords{nameOf}(value);
}

std::string sourceText(const Source& source, const History& history) {
    Source named = source;
    if (auto script = InlineScript::fromName(source.file)) {
        const Prefab* prefab = history.scene() ? history.scene()->findPrefab(script->prefab) : nullptr;
        if (prefab != nullptr) {
            const auto member = std::ranges::find(prefab->objects, script->object, &SceneObject::id);
            script->object = member != prefab->objects.end() ? member->displayName() : script->object;
        } else if (const Serial object = history.find(script->object); script->prefab.empty() && object != noObject) {
            script->object = history.info(object).name;
        }
        named.file = script->name();
    }
    return named.text();
}

std::string requestText(const RequestRecord& request, const NameOf& name) {
    const std::string object(name(request.object));
    const std::string parent = request.parent == noObject ? "" : " under " + std::string(name(request.parent));
    switch (request.request) {
    case ActionKind::Toggle:
        return "toggle " + object + (!request.enabled ? "" : *request.enabled ? " on" : " off");
    case ActionKind::Spawn:
        return "spawn " + object + parent + (request.enabled == false ? ", disabled" : "");
    case ActionKind::Remove:
        return "remove " + object + (request.keepChildren ? ", keeping its children" : "");
    case ActionKind::RemoveComponent:
        return "remove component " + std::to_string(request.component) + " of " + object;
    case ActionKind::SetParent:
        return "put " + object + (parent.empty() ? " at the top level" : parent);
    case ActionKind::Send:
        return "send " + eventText(request.event, request.value) + " to " + object;
    case ActionKind::SetAlarm: {
        const std::string alarm = "alarm " + std::to_string(request.slot) + " of " + object;
        return request.frames > 0 ? "set " + alarm + " to " + std::to_string(request.frames) : "stop " + alarm;
    }
    case ActionKind::Move:
        return "move " + object + (request.position ? " to " + valueText(widen(*request.position)) : "");
    default:
        return std::string(nameOf(request.request)) + " " + object;
    }
}

std::string argumentText(const CallRecord& call, const NameOf& name) {
    if (!call.event.empty()) {
        return eventText(call.event, call.value) +
               (call.sender == noObject ? "" : " from " + std::string(name(call.sender)));
    }
    if (call.slot >= 0) {
        return "slot " + std::to_string(call.slot);
    }
    if (call.mouse) {
        return std::string(nameOf(call.mouse->button)) + (call.mouse->down ? " down" : " up") + " at (" +
               numberText(call.mouse->at.x) + ", " + numberText(call.mouse->at.y) + ")";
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
