#pragma once

#include "core/script/libraries.h"

#include <lua.hpp>

#include <optional>

// No argument is ignored in silence. What a function can do without gets a warning, and anything else an error.

namespace fw::lua {

void warnOfSurplusArguments(lua_State* lua, int most);

/// A method's object counts as its first. Trailing nils do not count.
inline void expectAtMost(lua_State* lua, int count) {
    if (lua_gettop(lua) > count) [[unlikely]] {
        warnOfSurplusArguments(lua, count);
    }
}

/// `Use`, after `expectAtMost`.
template <int Count, Function Use>
int taking(lua_State* lua) {
    expectAtMost(lua, Count);
    return Use(lua);
}

/// For a value that has been read as a vector: warns if it is a table that holds more than that.
void warnOfSurplusParts(lua_State* lua, int index);

/// Whether there is a table of options at `index`. Raises a Lua error if it has a key that is not among `names`.
[[nodiscard]] bool checkOptions(lua_State* lua, int index, std::initializer_list<std::string_view> names);
/// Of such a table. Any other value than a boolean counts as true, with a warning.
[[nodiscard]] std::optional<bool> flagOption(lua_State* lua, int index, const char* name);

} // namespace fw::lua
