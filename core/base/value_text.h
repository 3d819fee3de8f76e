#pragma once

#include <framewalk/value.h>

#include <functional>

namespace fw {

/// On one line, as a user would write it: `3`, `"open"`, `(0, 1, 0)`, `{hp = 3}`.
[[nodiscard]] std::string valueText(const Value& value);
/// With `nameOf(id)` for each object in it.
[[nodiscard]] std::string valueText(const Value& value, const std::function<std::string(const ObjectId&)>& nameOf);

[[nodiscard]] std::vector<std::string> callbackNames(CallbackSet callbacks);

} // namespace fw
