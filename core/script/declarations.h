#pragma once

#include <framewalk/value.h>

struct lua_State;

// What a script declares in its globals, which are at the index `globals`. None of these runs any of its code.

namespace fw::lua {

/// Pushes the global, even if it is nil, and gives its Lua type.
int pushGlobal(lua_State* lua, int globals, std::string_view name);

/// Why its `properties` cannot be used, or nothing. Ask before `declaredProperties`.
[[nodiscard]] std::optional<std::string> propertiesProblem(lua_State* lua, int globals);

/// The entries of its `properties`, sorted by name. The value is empty where it is of no kind that the inspector has.
[[nodiscard]] Fields declaredProperties(lua_State* lua, int globals);

} // namespace fw::lua
