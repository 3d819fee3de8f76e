#pragma once

struct lua_State;

// Where all writes to tables and vectors are seen, while a run is observed. Each function comes before the write.

namespace fw::lua {

/// What `withWritesTracked` calls. Its upvalue is the `ScriptLayout`.
int trackAssignment(lua_State* lua);

// For the library's functions, which do the write on behalf of the line that called them.

/// As `lua_settable` would write the value on top of the stack, under the key below it.
void trackSet(lua_State* lua, int table);
/// As `lua_rawset` would.
void trackRawSet(lua_State* lua, int table);
/// `lua_seti`, and tracked.
void setTrackedItem(lua_State* lua, int table, long long item);

} // namespace fw::lua
