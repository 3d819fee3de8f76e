#pragma once

#include <framewalk/scene.h>

// The parts of a Script component in a scene.

namespace fw {

inline constexpr std::string_view scriptType = "Script";

/// Each is null for another type of component, and for a script that has none.
[[nodiscard]] const std::string* inlineSourceOf(const ComponentData& component);
[[nodiscard]] const FilePath* scriptFileOf(const ComponentData& component);
/// `property` is `properties` or `aliases`. Empty if there are none.
[[nodiscard]] const Fields& scriptFieldsOf(const ComponentData& component, std::string_view property);
void setScriptField(ComponentData& component, std::string_view property, std::string_view name, Value value);

} // namespace fw
