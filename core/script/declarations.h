#pragma once

#include "core/script/libraries.h"

#include <framewalk/value.h>

struct lua_State;

// What a script declares in its globals, which are at the index `globals`. None of these runs any of its code.

namespace fw::lua {

class Tokens;

/// An entry of `properties`.
struct Declaration {
    std::string name;
    Value value{}; ///< Its default. Empty if that is of no kind that the inspector has.
    Value item{};  ///< For a list, what a new item gets.
    /// A list that is an ordinary table, and means the same in `self` as it stands. The script may use it for anything.
    bool isPlain = false;
};
using Declarations = std::vector<Declaration>;

[[nodiscard]] const Declaration* findDeclaration(const Declarations& declarations, std::string_view name);

/// `color` and `list`, if the script calls them. They are no shared globals, since scripts often test a variable of
/// such a name for nil, as in `list = list or {}`.
[[nodiscard]] std::vector<NamedFunction> declarersCalledIn(const Tokens& tokens);

/// Pushes the global, even if it is nil, and gives its Lua type.
int pushGlobal(lua_State* lua, int globals, std::string_view name);

/// Why its `properties` cannot be used, or nothing. Ask before `declaredProperties`.
[[nodiscard]] std::optional<std::string> propertiesProblem(lua_State* lua, int globals);

/// Sorted by name.
[[nodiscard]] Declarations declaredProperties(lua_State* lua, int globals);

} // namespace fw::lua
