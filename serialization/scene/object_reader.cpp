#include "serialization/scene/object_reader.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/overrides.h"
#include "serialization/json/json_text.h"
#include "serialization/json/property_reader.h"

namespace fw {
namespace {

bool isListOfStrings(const JsonNode& node) {
    for (const JsonNode& element : node) {
        if (!element.isString()) {
            return false;
        }
    }
    return node.isArray();
}

void readTags(const ValueReader& in, const JsonNode& list, SceneObject& object) {
    if (!isListOfStrings(list)) {
        in.keepOfOtherType(list, "an array of strings", object.unknown);
        return;
    }
    for (const JsonNode& tag : list) {
        object.tags.emplace_back(tag.text);
    }
}

void readLaterFlag(const ValueReader& in, const JsonNode& member, bool& flag, Fields& kept) {
    flag = member.boolOr(false);
    if (!member.isBool()) {
        in.keepOfOtherType(member, "true or false", kept);
    }
}

void readOtherMembers(const ValueReader& in, const JsonNode& node, const ComponentType& type,
                      ComponentData& component) {
    const std::vector<std::string_view> known = fieldsOf(type);
    for (const JsonNode& member : node) {
        if (member.key == disabledField && canBeSwitchedOff(&type)) {
            readLaterFlag(in, member, component.disabled, component.properties);
        } else if (!isListed(known, member.key)) {
            in.keepUnknown(member, known, component.properties);
        }
    }
}

void readProperties(const ValueReader& in, const JsonNode& node, const ComponentType& type, ComponentData& component) {
    std::size_t known = node["id"] ? 2 : 1;
    for (auto property = type.properties.begin(); property != type.properties.end() && known < node.size; ++property) {
        if (const JsonNode& member = node[property->name]) {
            ++known;
            auto value = readPropertyValue(in, member, *property);
            if (value && *value != property->defaultValue) {
                component.properties.push_back({property->name, std::move(*value)});
            }
        }
    }
    if (known < node.size) {
        readOtherMembers(in, node, type, component);
    }
}

ComponentData readComponent(const ValueReader& in, const JsonNode& node, const Registry& registry) {
    ComponentData component;
    if (!in.expectObject(node, R"(a component, such as {"type": "Mesh"})") ||
        !in.read(in.require(node, "type"), component.type)) {
        return component;
    }
    if (const JsonNode& id = node["id"]) {
        in.read(id, component.id);
    }
    if (const ComponentType* type = registry.find(component.type)) {
        readProperties(in.aboutComponent(type->name), node, *type, component);
        return component;
    }
    in.warnOfUnknownType(node["type"], registry);
    for (const JsonNode& member : node) {
        // A false one is kept as it is: it may be the plugin's own property, whose default may be true.
        if (member.key == disabledField && member.boolOr(false)) {
            component.disabled = true;
        } else if (member.key != "type" && member.key != "id") {
            component.properties.push_back({std::string(member.key), opaqueFrom(member)});
        }
    }
    return component;
}

void readComponents(const ValueReader& in, const JsonNode& list, const Registry& registry, SceneObject& object) {
    if (!in.expectArray(list, "an array of components") || in.isErrorLimitReached()) {
        return;
    }
    if (list.size > limits::componentsPerObject) {
        in.fail(list.offset, "more components than the limit of " + countText(limits::componentsPerObject));
        return;
    }
    object.components.reserve(list.size);
    for (const JsonNode& node : list) {
        object.components.push_back(readComponent(in, node, registry));
    }
    for (const ComponentClash& clash : findClashes(object.components, registry)) {
        in.fail(list.element(clash.index).offset, clash.message);
    }
}

Value readOwnFieldOverride(const ValueReader& in, const JsonNode& node, std::string_view property) {
    Value value = opaqueFrom(node);
    if (property == "name") {
        in.read(node, value.data.emplace<std::string>());
    } else if (property == "enabled") {
        in.read(node, value.data.emplace<bool>());
    } else if (property == "tags" && isListOfStrings(node)) {
        value = freeValueFrom(node);
    } else if (property == "position" || property == "rotation" || property == "scale") {
        in.read(node, value.data.emplace<DVec3>(0));
    }
    return value;
}

Override readOverride(const ValueReader& in, const JsonNode& node) {
    Override change;
    if (!in.expectObject(node, R"(an override, with "object", "property" and "value")")) {
        return change;
    }
    in.read(in.require(node, "object"), change.object);
    in.read(in.require(node, "property"), change.property);
    if (const JsonNode& component = node["component"]) {
        in.read(component, change.component);
    }
    const JsonNode& value = in.require(node, "value");
    change.value = change.component ? Value(opaqueFrom(value)) : readOwnFieldOverride(in, value, change.property);
    in.keepUnknownMembers(node, fieldsOf(FilePart::Override), change.unknown);
    return change;
}

void readOverrides(const ValueReader& in, const JsonNode& list, SceneObject& object) {
    if (in.expectArray(list, "an array of overrides")) {
        for (auto node = list.begin(); node != list.end() && !in.isErrorLimitReached(); ++node) {
            object.overrides.push_back(readOverride(in, *node));
        }
    }
}

void readId(const ValueReader& list, const JsonNode& node, ObjectId& id) {
    if (!list.read(node, id)) {
        return;
    }
    if (const std::string_view fault = idFault(id); !fault.empty()) {
        list.fail(node.offset, "the id " + inQuotes(id) + " " + std::string(fault));
    }
}

void readRoom(const ValueReader& in, const JsonNode& node, Settings& settings) {
    if (node.isNull() || !in.expectObject(node, R"(an object with "min" and "max")")) {
        return;
    }
    Room& room = settings.room.emplace();
    for (const JsonNode& member : node) {
        if (member.key == "min" || member.key == "max") {
            in.read(member, member.key == "min" ? room.min : room.max);
        } else {
            in.keepUnknown(member, fieldsOf(FilePart::Room), room.unknown);
        }
    }
}

} // namespace

void readObject(const ValueReader& list, const JsonNode& node, const Registry& registry, SceneObject& object) {
    const ValueReader in = list.aboutObject(node["id"].stringOr(node["name"].stringOr("")));
    for (const JsonNode& member : node) {
        if (member.key == "id") {
            readId(list, member, object.id);
        } else if (member.key == "name") {
            in.read(member, object.name);
        } else if (member.key == "parent") {
            in.readReference(member, object.parent);
        } else if (member.key == "enabled") {
            in.read(member, object.enabled);
        } else if (member.key == "position") {
            in.read(member, object.transform.position);
        } else if (member.key == "rotation") {
            in.read(member, object.transform.rotation);
        } else if (member.key == "scale") {
            in.read(member, object.transform.scale);
        } else if (member.key == "components") {
            readComponents(in, member, registry, object);
        } else if (member.key == "prefab") {
            in.readReference(member, object.prefab);
        } else if (member.key == "overrides") {
            readOverrides(in, member, object);
        } else if (member.key == "tags") {
            readTags(in, member, object);
        } else if (member.key == "persistent") {
            readLaterFlag(in, member, object.persistent, object.unknown);
        } else {
            in.keepUnknown(member, fieldsOf(FilePart::Object), object.unknown);
        }
    }
    if (object.name == object.id) {
        object.name.clear();
    }
}

void readSettings(const ValueReader& in, const JsonNode& node, Settings& settings) {
    if (!in.expectObject(node)) {
        return;
    }
    for (const JsonNode& member : node) {
        if (member.key == "frameRate") {
            in.read(member, settings.frameRate, 1);
        } else if (member.key == "fixedRate") {
            in.read(member, settings.fixedRate, 1);
        } else if (member.key == "maxFixedSteps") {
            in.read(member, settings.maxFixedSteps, 0);
        } else if (member.key == "gravity") {
            in.read(member, settings.gravity);
        } else if (member.key == "seed") {
            in.read(member, settings.seed);
        } else if (member.key == "room") {
            readRoom(in, member, settings);
        } else if (member.key == "flat") {
            in.read(member, settings.flat);
        } else {
            in.keepUnknown(member, fieldsOf(FilePart::Settings), settings.unknown);
        }
    }
}

} // namespace fw
