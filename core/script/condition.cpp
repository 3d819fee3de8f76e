// The condition of a line breakpoint. It runs in the middle of a script, and must leave the run as it would have been.

#include "core/base/text.h"
#include "core/script/line_watcher.h"
#include "core/script/script_system.h"
#include "core/script/stack_reader.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

/// The library's functions that only read.
constexpr std::string_view readers =
    " abs acos alarm asin atan byte castRay ceil char children component components concat cos cross deg distance dot"
    " exp find floor fmod format frame get isActiveAndInitialized isAlive isButtonHeld isEnabled isKeyHeld isMarked"
    " findByName findTagged hasTag scene"
    " isPending isSelfEnabled len length lerp log lower match max min modf next normalized objects phase rad rawequal"
    " rawget rawlen select sin sqrt sub tan time toLocal toWorld tointeger tonumber type unpack upper vec ";

void refuseWriters(lua_State* lua, lua_Debug* call) {
    lua_Debug caller;
    if (lua_getstack(lua, 1, &caller) == 0) {
        return; // The condition itself.
    }
    lua_getinfo(lua, "Sn", call);
    const std::string name = call->name != nullptr ? call->name : "?";
    const bool reads =
        call->namewhat == std::string_view("metamethod") || readers.find(' ' + name + ' ') != readers.npos;
    if (call->what[0] != 'C' || !reads) {
        lua_pushstring(lua, ("a condition cannot call " + inQuotes(name) + ", which might change the run").c_str());
        lua_error(lua);
    }
}

/// Pushes its function, or else the error.
bool loadCondition(lua_State* lua, const std::string& condition) {
    const std::string text = "return (" + condition + "\n)"; // No tail call, whose function has no name.
    return luaL_loadbufferx(lua, text.data(), text.size(), "=condition", "t") == LUA_OK;
}

Diagnostic conditionFailure(lua_State* lua) {
    std::string_view text = textAt(lua, -1);
    if (const std::size_t place = text.find(": "); text.starts_with("condition:") && place != text.npos) {
        text.remove_prefix(place + 2);
    }
    return failure(text == "')' expected near '='" ? "= assigns; compare with ==" : readableText(text));
}

/// Pushes a table with the variables of the innermost function, and its script's globals behind them.
void pushScope(Sandbox& sandbox, lua_State* to) {
    lua_newtable(to);
    lua_newtable(to);
    lua_pushglobaltable(to);
    bool innermost = true;
    forEachScriptFrame(sandbox, [&](lua_State* lua, lua_Debug& frame, ScriptLayout& script) {
        if (std::exchange(innermost, false)) {
            forEachVariable(lua, frame, script, [&](VariableKind /*kind*/, const char* name) {
                lua_pushvalue(lua, -1);
                lua_xmove(lua, to, 1);
                lua_setfield(to, -4, name);
            });
        }
        pushGlobalsOf(lua, frame); // A function that uses no global has none, but its caller may.
        const bool found = !lua_isnil(lua, -1);
        lua_xmove(lua, to, 1);
        lua_remove(to, found ? -2 : -1);
        return !found;
    });
    lua_setfield(to, -2, "__index");
    lua_setmetatable(to, -2);
}

} // namespace

Result<bool> RunningLine::holds(const std::string& condition) const {
    Sandbox& sandbox = system_.sandbox();
    lua_State* lua = sandbox.thread();
    if (lua_checkstack(lua, 8) == 0) {
        return failure("the stack is full");
    }
    lua_State* own = lua_newthread(lua); // No hook runs on a thread that is inside one.
    lua_sethook(own, &refuseWriters, LUA_MASKCALL, 0);
    bool succeeded = loadCondition(own, condition);
    if (succeeded) {
        pushScope(sandbox, own);
        lua_setupvalue(own, -2, 1);
        succeeded = sandbox.callAside(own);
    }
    Result<bool> result = succeeded ? Result<bool>(lua_toboolean(own, -1) != 0) : conditionFailure(own);
    lua_pop(lua, 1);
    return result;
}

Result<void> checkCondition(const std::string& condition) {
    const CLocaleScope locale;
    const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), &lua_close);
    return condition.empty() || loadCondition(lua.get(), condition) ? Result<void>() : conditionFailure(lua.get());
}

} // namespace fw::lua
