#pragma once

#include "serialization/json/json_writer.h"

namespace fw {

/// A value with no declared type; the inverse of `freeValueFrom`.
void writeFreeValue(JsonWriter& json, const Value& value);
/// A property's value, whose type the reader knows: a reference is a plain string, and each rule has a line.
void writePropertyValue(JsonWriter& json, const Value& value);

// Each adds a member to the object being written, unless it is empty and has no comments.
void writeUnlessEmpty(JsonWriter& json, std::string_view key, const std::string& text);
void writeReference(JsonWriter& json, std::string_view key, const std::string& name); ///< Empty is `null`.

/// Adds members to the object being written.
void writeFields(JsonWriter& json, const Fields& fields);
/// Adds `do`, and the arguments that its kind of action takes, to the object being written.
void writeAction(JsonWriter& json, const Action& action);
void writeComponentRef(JsonWriter& json, const ComponentRef& component);

} // namespace fw
