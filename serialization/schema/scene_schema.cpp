#include "core/check/vocabulary.h"
#include "serialization/json/value_writer.h"
#include "serialization/schema/schema.h"

#include <nlohmann/json.hpp>

namespace fw {
namespace {

using SchemaJson = nlohmann::ordered_json;

// The parts that no component declares. Unknown fields and types are allowed, as they are in a load.
constexpr std::string_view schemaFrame = R"json({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "Framewalk scene or prefab",
  "type": "object",
  "allowComments": true,
  "allowTrailingCommas": true,
  "required": ["format", "version", "objects"],
  "properties": {
    "format": {"enum": ["framewalk-scene", "framewalk-prefab"]},
    "version": {"const": 1},
    "description": {"type": "string", "description": "What this scene is, or what to watch"},
    "settings": {"type": "object", "properties": {
      "frameRate": {"type": "integer", "minimum": 1, "description": "Frames a second"},
      "fixedRate": {"type": "integer", "minimum": 1, "description": "Fixed steps a second"},
      "maxFixedSteps": {"type": "integer", "minimum": 0, "description": "Steps past this in one frame are dropped"},
      "gravity": {"allOf": [{"$ref": "#/definitions/vector"}], "description": "For rigid bodies"},
      "seed": {"type": "integer", "description": "Seeds math.random"},
      "room": {"type": ["object", "null"], "description": "Objects beyond it get onOutside",
        "properties": {"min": {"$ref": "#/definitions/vector"}, "max": {"$ref": "#/definitions/vector"}}},
      "flat": {"type": "boolean", "description": "The editor opens it in 2D"}}},
    "accepted": {"type": "array", "description": "Findings of framewalk analyze that are intended",
      "items": {"$ref": "#/definitions/acceptance"}},
    "prefabs": {"type": "object", "propertyNames": {"$ref": "#/definitions/id"}, "additionalProperties": {"anyOf": [
      {"$ref": "#/definitions/objects"},
      {"type": "string", "description": "The path of a prefab file"},
      {"type": "object", "required": ["file", "objects"],
        "properties": {"file": {"type": "string"}, "objects": {"$ref": "#/definitions/objects"}}}]}},
    "objects": {"$ref": "#/definitions/objects"}
  },
  "definitions": {
    "id": {"type": "string", "pattern": "^[^$#/][^#/]*$"},
    "vector": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3},
    "objects": {"type": "array", "items": {"$ref": "#/definitions/object"}},
    "object": {"type": "object", "properties": {
      "id": {"$ref": "#/definitions/id"},
      "name": {"type": "string", "description": "The id by default"},
      "parent": {"type": ["string", "null"], "description": "Its parent's id"},
      "enabled": {"type": "boolean", "default": true, "description": "False is disabled at spawn"},
      "persistent": {"type": "boolean", "default": false,
        "description": "At the top level: it outlasts a change of scene"},
      "tags": {"type": "array", "items": {"type": "string"}, "description": "For world.findTagged and hasTag"},
      "position": {"$ref": "#/definitions/vector"},
      "rotation": {"allOf": [{"$ref": "#/definitions/vector"}], "description": "Degrees about X, Y and Z"},
      "scale": {"$ref": "#/definitions/vector"},
      "prefab": {"type": ["string", "null"], "description": "Makes it a linked instance of this prefab"},
      "overrides": {"type": "array", "items": {"$ref": "#/definitions/override"}},
      "components": {"type": "array", "items": {"$ref": "#/definitions/component"}}}},
    "acceptance": {"type": "object", "required": ["code", "objects", "reason"], "properties": {
      "code": {"type": "string", "pattern": "\\S", "description": "The finding's code, such as race"},
      "objects": {"type": "array", "items": {"type": "string", "minLength": 1},
        "description": "The finding's objects; Coin# stands for every spawn of Coin"},
      "about": {"type": "string", "description": "The finding's value, event or callback; any by default"},
      "reason": {"type": "string", "pattern": "\\S", "description": "Why it is intended"}}},
    "override": {"type": "object", "required": ["object", "property", "value"], "properties": {
      "object": {"type": "string", "description": "Its id in the prefab"},
      "component": {"type": ["integer", "string"], "description": "The component's index or id"},
      "property": {"type": "string"},
      "value": {}}},
    "component": {"type": "object", "required": ["type"], "properties": {
      "type": {"anyOf": [{"type": "string"}]},
      "id": {"type": "string", "description": "Unique in its object"}}},
    "callback": {},
    "rule": {"type": "object", "required": ["on", "do"], "properties": {
      "on": {"$ref": "#/definitions/callback"},
      "if": {"type": "object", "description": "All of these must hold", "properties": {
        "frame": {"type": "integer"},
        "every": {"type": "integer", "minimum": 1, "description": "The frame is a multiple of this"},
        "event": {"type": "string"},
        "slot": {"type": "integer"},
        "key": {"type": "string"}}},
      "do": {},
      "target": {"type": ["string", "null"], "description": "An id, $self or $other; the object itself by default"},
      "prefab": {"type": "string"},
      "parent": {"type": ["string", "null"], "description": "The top level by default"},
      "position": {"$ref": "#/definitions/vector"},
      "rotation": {"$ref": "#/definitions/vector"},
      "scale": {"$ref": "#/definitions/vector"},
      "properties": {"type": "object", "description": "Those of the component, or of the spawned root's Script"},
      "scene": {"type": "string", "description": "A path from the project's folder; the running scene by default"},
      "enabled": {"type": "boolean"},
      "keepChildren": {"type": "boolean"},
      "component": {"type": ["integer", "string"], "description": "The component's index or id"},
      "event": {"type": "string"},
      "value": {},
      "slot": {"type": "integer"},
      "frames": {"type": "integer"}}}
  }
})json";

SchemaJson enumSchema(NameList names) {
    return {{"enum", std::vector<std::string>(names.begin(), names.end())}};
}

SchemaJson numberSchema(const PropertyInfo& property) {
    SchemaJson schema{{"type", property.kind == PropertyKind::Integer ? "integer" : "number"}};
    const PropertyInfo unbounded;
    if (property.min != unbounded.min) {
        schema["minimum"] = property.min;
    }
    if (property.max != unbounded.max) {
        schema["maximum"] = property.max;
    }
    return schema;
}

SchemaJson kindSchema(const PropertyInfo& property) {
    switch (property.kind) {
    case PropertyKind::Bool:
        return {{"type", "boolean"}};
    case PropertyKind::Number:
    case PropertyKind::Integer:
        return numberSchema(property);
    case PropertyKind::Choice:
        return {{"enum", property.choices}};
    case PropertyKind::Vector:
    case PropertyKind::Rect: {
        const int size = property.kind == PropertyKind::Rect ? 4 : 3;
        return {{"type", "array"}, {"items", numberSchema(property)}, {"minItems", size}, {"maxItems", size}};
    }
    case PropertyKind::Color:
        return {{"type", "string"}, {"format", "color-hex"}, {"pattern", "^#[0-9a-fA-F]{6}$"}};
    case PropertyKind::Callbacks:
        return {{"type", "array"}, {"items", {{"$ref", "#/definitions/callback"}}}};
    case PropertyKind::Rules:
        return {{"type", "array"}, {"items", {{"$ref", "#/definitions/rule"}}}};
    case PropertyKind::Fields:
        return {{"type", "object"}};
    case PropertyKind::Object:
    case PropertyKind::Prefab:
    case PropertyKind::File:
        return {{"type", SchemaJson::array({"string", "null"})}};
    case PropertyKind::Text:
    case PropertyKind::Code:
        break;
    }
    return {{"type", "string"}};
}

SchemaJson propertiesSchema(const ComponentType& type) {
    SchemaJson properties = SchemaJson::object(); // A plugin's own "disabled" replaces this one.
    properties["disabled"] = {{"type", "boolean"}, {"default", false}, {"description", "A run leaves it out"}};
    for (const PropertyInfo& property : type.properties) {
        SchemaJson& schema = properties[property.name] = kindSchema(property);
        std::string usual;
        JsonWriter writer(usual);
        writePropertyValue(writer, property.defaultValue);
        schema["default"] = SchemaJson::parse(usual);
        schema["description"] = property.unit.empty() ? property.help : property.help + " (" + property.unit + ')';
    }
    return {{"properties", properties}};
}

} // namespace

std::string sceneSchema(const Registry& registry) {
    SchemaJson schema = SchemaJson::parse(schemaFrame);
    SchemaJson& settings = schema["properties"]["settings"]["properties"];
    const Settings usual;
    settings["frameRate"]["default"] = usual.frameRate;
    settings["fixedRate"]["default"] = usual.fixedRate;
    settings["maxFixedSteps"]["default"] = usual.maxFixedSteps;
    settings["gravity"]["default"] = {usual.gravity.x, usual.gravity.y, usual.gravity.z};

    SchemaJson& definitions = schema["definitions"];
    definitions["callback"] = enumSchema(namesOf(Callback{}));
    definitions["rule"]["properties"]["do"] = enumSchema(namesOf(ActionKind{}));
    SchemaJson& component = definitions["component"];
    for (const ComponentType& type : registry.types()) {
        component["properties"]["type"]["anyOf"].push_back({{"const", type.name}, {"description", type.help}});
        SchemaJson isOfType;
        isOfType["properties"]["type"]["const"] = type.name;
        isOfType["required"].push_back("type");
        component["allOf"].push_back({{"if", isOfType}, {"then", propertiesSchema(type)}});
    }
    return schema.dump(2, ' ', false, SchemaJson::error_handler_t::replace) + '\n';
}

} // namespace fw
