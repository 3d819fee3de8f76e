#include "core/check/vocabulary.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace fw {

NameList fieldsOf(FilePart part) {
    static const std::array<std::vector<std::string_view>, 7> fields{{
        {"format", "version", "description", "settings", "accepted", "prefabs", "objects"},
        {"frameRate", "fixedRate", "maxFixedSteps", "gravity", "seed", "room", "flat"},
        {"min", "max"},
        {"id", "name", "parent", "enabled", "position", "rotation", "scale", "prefab", "overrides", "components",
         "tags", "persistent"},
        {"object", "component", "property", "value"},
        {"frame", "every", "event", "slot", "key"},
        {"code", "objects", "about", "reason"},
    }};
    return fields.at(static_cast<std::size_t>(part));
}

std::vector<std::string_view> fieldsOf(const ComponentType& type) {
    std::vector<std::string_view> names{"type", "id", "disabled"};
    for (const PropertyInfo& property : type.properties) {
        names.emplace_back(property.name);
    }
    return names;
}

std::vector<std::string_view> fieldsOf(ActionKind kind) {
    std::vector<std::string_view> names{"on", "if", "do"};
    const NameList arguments = argumentsOf(kind);
    names.insert(names.end(), arguments.begin(), arguments.end());
    return names;
}

NameList argumentsOf(ActionKind kind) {
    static const std::array<std::vector<std::string_view>, 13> arguments{{
        {"target"},                                                                     // enable
        {"target"},                                                                     // disable
        {"target"},                                                                     // toggle
        {"prefab", "parent", "position", "rotation", "scale", "enabled", "properties"}, // spawn
        {"target", "keepChildren"},                                                     // remove
        {"target"},                                                                     // removeNow
        {"target", "component"},                                                        // removeComponent
        {"target", "parent"},                                                           // setParent
        {"target", "event", "value"},                                                   // send
        {"target", "slot", "frames"},                                                   // setAlarm
        {"target", "position"},                                                         // move
        {"target", "position", "rotation", "scale", "component", "properties"},         // set
        {"scene"},                                                                      // loadScene
    }};
    return arguments.at(static_cast<std::size_t>(kind));
}

bool isListed(NameList names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

std::string alternativesText(NameList names) {
    std::string text;
    for (std::size_t index = 0; index < names.size(); ++index) {
        text += index == 0 ? "" : index + 1 == names.size() ? " or " : ", ";
        text += inQuotes(names[index]);
    }
    return text;
}

std::string unknownFieldText(std::string_view name, NameList known) {
    return "unknown field " + inQuotes(name) + " is ignored" + didYouMean(name, known);
}

std::string unknownTypeText(std::string_view name, const Registry& registry) {
    return "unknown component type " + inQuotes(name) + " is kept, but does nothing" +
           didYouMean(name, listNames(registry.types()));
}

std::string_view idFault(std::string_view id) {
    if (id.empty()) {
        return "must not be empty";
    }
    if (id.front() == '$') {
        return R"(must not start with "$")";
    }
    return id.find_first_of("#/") != std::string_view::npos ? R"(must not contain "#" or "/")" : "";
}

std::vector<ComponentClash> findClashes(const std::vector<ComponentData>& components, const Registry& registry) {
    constexpr std::size_t mostClashes = 100;
    std::vector<ComponentClash> clashes;
    std::set<std::string_view> ids;
    std::set<const ComponentType*> singles;
    for (std::size_t index = 0; components.size() > 1 && index < components.size() && clashes.size() < mostClashes;
         ++index) {
        const ComponentData& component = components[index];
        const ComponentType* type = registry.find(component.type);
        if (type != nullptr && type->single && !singles.insert(type).second) {
            clashes.push_back({index, "a second " + type->name + "; an object has at most one"});
        } else if (!component.id.empty() && !ids.insert(component.id).second) {
            clashes.push_back({index, "duplicate component id " + inQuotes(component.id)});
        }
    }
    return clashes;
}

std::string Subject::prefix() const {
    std::string text;
    const auto add = [&](bool applies, const std::string& part) {
        if (applies) {
            text += text.empty() ? part : ", " + part;
        }
    };
    add(!prefab.empty(), "prefab " + inQuotes(prefab));
    add(!object.empty(), "object " + inQuotes(object));
    add(!component.empty(), std::string(component));
    add(rule >= 0, "rule " + std::to_string(rule));
    return text.empty() ? text : text + ": ";
}

} // namespace fw
