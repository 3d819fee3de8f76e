#pragma once

#include "serialization/json/json_node.h"

#include <framewalk/value.h>

// A value in a trace reads back as the same type, with no schema to say which. What JSON has no form for is an object
// with one key, such as `{"color": "#ff0000"}`. docs/traces.md lists them.

namespace fw {

void appendTraceValue(std::string& out, const Value& value);
/// As a JSON object, whatever the names.
void appendTraceFields(std::string& out, const Fields& fields);

[[nodiscard]] Value traceValueFrom(const JsonNode& node);
[[nodiscard]] Fields traceFieldsFrom(const JsonNode& object);

} // namespace fw
