#pragma once

#include "serialization/json/json_node.h"

#include <framewalk/value.h>

// Small pieces of JSON, for writers that put a line together themselves.

namespace fw {

class JsonWriter;

/// In quotes. Bytes that are not UTF-8 become U+FFFD.
void appendJsonString(std::string& out, std::string_view text);
/// The shortest text that reads back the same. JSON has no NaN or infinity, so they become `null`.
void appendJsonNumber(std::string& out, double number);
/// On one line, as a scene file would have it.
void appendJsonValue(std::string& out, const Value& value);

/// With its numbers as spelt.
void copyNode(JsonWriter& json, const JsonNode& node);
/// On one line, with its numbers as spelt.
[[nodiscard]] Opaque opaqueFrom(const JsonNode& node);

/// For a value with no declared type: three numbers are a `DVec3`, `{"object": id}` is an `ObjectRef`,
/// `{"prefab": name}` is a `PrefabRef`, and other arrays and objects are a `ValueList` and `Fields`.
[[nodiscard]] Value freeValueFrom(const JsonNode& node);
/// Each member of an object, as `freeValueFrom` gives it.
[[nodiscard]] Fields freeFieldsFrom(const JsonNode& node);

} // namespace fw
