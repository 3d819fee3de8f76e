#pragma once

#include "core/script/sandbox.h"

#include <functional>

struct lua_Debug;

// Reading the functions that are running, without the variables that were added to their scripts.

namespace fw::lua {

/// Visits the running functions of scripts, innermost first, until `visit` says false. Each frame has `Slnu` filled in.
void forEachScriptFrame(Sandbox& sandbox, const std::function<bool(lua_State*, lua_Debug&, ScriptLayout&)>& visit);

enum class VariableKind : std::uint8_t { Upvalue, Local };

/// Visits a frame's upvalues and then its locals, so that a later name hides an earlier one. The value is on top of the
/// frame's stack.
void forEachVariable(lua_State* lua, lua_Debug& frame, const ScriptLayout& script,
                     const std::function<void(VariableKind, const char* name)>& visit);

/// Pushes the globals of the frame's function, or nil if it uses none.
void pushGlobalsOf(lua_State* lua, lua_Debug& frame);

} // namespace fw::lua
