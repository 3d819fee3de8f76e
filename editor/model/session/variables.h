#pragma once

#include "core/run/questions.h"

#include <QString>

// The values of a script's variables, as they are on a line.

namespace fw {

/// Of a name or a path such as `self.object.position.x` or `list[i]`. None if the frame does not tell.
[[nodiscard]] std::optional<Value> evaluatePath(const LineState& line, const StackFrame& frame, std::string_view text);
/// A table's fields, a list's items, a vector's axes, or an object's name and transform.
[[nodiscard]] Fields partsOf(const LineState& line, const Value& value);
/// On one line of limited length, with objects by name.
[[nodiscard]] QString variableText(const LineState& line, const Value& value);

} // namespace fw
