#pragma once

#include "core/base/encoding.h"

#include <framewalk/call.h>
#include <framewalk/result.h>

#include <functional>

struct lua_State;

// Between Lua's values and the world's. A `check` function raises a Lua error that names the argument.

namespace fw::lua {

/// Empty unless the value is a string.
[[nodiscard]] std::string_view textAt(lua_State* lua, int index);
[[nodiscard]] std::string_view checkText(lua_State* lua, int index);
/// An integer, clamped to what an `int` holds.
[[nodiscard]] int checkInt(lua_State* lua, int index);
[[nodiscard]] bool checkBool(lua_State* lua, int index);

/// A `vec`, `{1, 2, 3}` or `{x = 1, y = 2, z = 3}`. Without a third part, z is 0.
[[nodiscard]] std::optional<DVec3> vectorAt(lua_State* lua, int index);
[[nodiscard]] DVec3 checkVector(lua_State* lua, int index);
/// `"#ff8800"`, or what `color` makes.
[[nodiscard]] Color checkColor(lua_State* lua, int index);
[[nodiscard]] ObjectHandle checkObject(lua_State* lua, int index);
/// Null for nil.
[[nodiscard]] ObjectHandle optionalObject(lua_State* lua, int index);

// Each of these gives 1, the number of values that it pushed.
int pushString(lua_State* lua, std::string_view text);
int pushBool(lua_State* lua, bool value);
int pushNumber(lua_State* lua, double number);
int pushInteger(lua_State* lua, std::int64_t integer);
int pushNil(lua_State* lua);
int pushVector(lua_State* lua, DVec3 vector);
/// Nil for a null handle. One object always has the same value, so that it can be a table's key.
int pushObject(lua_State* lua, ObjectHandle handle);
int pushComponent(lua_State* lua, ComponentHandle handle);
int pushObjects(lua_State* lua, const std::vector<ObjectHandle>& handles);
/// Whole numbers become integers, and references to objects are resolved from `from`.
int pushValue(lua_State* lua, const Value& value, ObjectHandle from = {});
/// Only while the libraries are opened: later, `__mode` means nothing.
int pushWeakTable(lua_State* lua, const char* mode);

/// A copy for the world to keep, paid for with steps and memory. The error says what the value cannot hold.
[[nodiscard]] Result<Value> copyValue(lua_State* lua, int index);
/// A copy for people, cut short where it is deep or long. It runs no script and makes no Lua value.
[[nodiscard]] Value showValue(lua_State* lua, int index);
/// The same, but quick: it has at most the start of a table, and without `intoTables` only says that it is one.
[[nodiscard]] Value glanceAtValue(lua_State* lua, int index, bool intoTables);

/// Once `showValue` has read so many entries, it reads no further table.
inline constexpr std::size_t mostShownEntries = 2'000;
struct ShownValue {
    Value value;
    std::size_t entries = 0; ///< Past `mostShownEntries` if how one part is shown depends on the others.
};
/// Is given the index of each table and vector that is read, and the field of `self` that it is in.
using ShownVisitor = std::function<void(int index, const std::string& field)>;
/// `showValue` of a `self` that is on top of the stack, and of one of its fields as that shows it.
[[nodiscard]] ShownValue showSelf(lua_State* lua, const ShownVisitor& visit);
[[nodiscard]] ShownValue showField(lua_State* lua, const ShownVisitor& visit);

/// The name under which a table's key is shown.
[[nodiscard]] std::string keyText(lua_State* lua, int index);
/// No other key is shown by that name.
[[nodiscard]] bool isShownAsItIs(std::string_view key);

} // namespace fw::lua
