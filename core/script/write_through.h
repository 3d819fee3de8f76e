#pragma once

#include <string>

struct lua_State;

// A vector or a list that a script reads from an object or a component is a copy. So that `body.velocity.y = 5` takes
// effect all the same, it is compiled as `through(body).velocity.y = 5`. Only the source can tell such a statement from
// a write to a copy that the script has kept.

namespace fw {
class Registry;
}

namespace fw::lua {

struct WriteThroughSource {
    std::string text;     ///< On the same lines as the source.
    std::string function; ///< The name by which the text calls `writeThrough`. The source does not use it.
};

/// Rewrites valid Lua. Without a registry, it knows only the vectors of objects.
[[nodiscard]] WriteThroughSource withWritesThrough(std::string_view source, const Registry* registry);

/// Gives its first argument, or for an object or a component a proxy that assigns a changed copy back. The second
/// describes the first, for Lua's usual error if that cannot be indexed.
int writeThrough(lua_State* lua);

} // namespace fw::lua
