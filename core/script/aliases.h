#pragma once

#include <framewalk/world.h>

// A script's file may serve many objects and scenes, so an edit that changes an id or a prefab's name cannot rewrite
// it. The component then holds an alias for the name in the file. Call these only inside a script's callback.

namespace fw::lua {

/// The object that the running script means by `id`.
[[nodiscard]] ObjectHandle findForScript(const World& world, std::string_view id);
/// The prefab that the running script means by `name`.
[[nodiscard]] std::string prefabForScript(const World& world, const std::string& name);

} // namespace fw::lua
