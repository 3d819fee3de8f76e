#include "core/script/libraries.h"

#include "core/script/script_system.h"
#include "core/script/values.h"
#include "core/script/write_tracking.h"

#include <lua.hpp>

namespace fw::lua {
namespace {

constexpr const char* labelsKey = "framewalk.labels";

/// `table: #3`: values are numbered in the order in which they are first shown.
void pushLabel(lua_State* lua, int index) {
    lua_getfield(lua, LUA_REGISTRYINDEX, labelsKey);
    const int labels = lua_gettop(lua);
    lua_pushvalue(lua, index);
    lua_rawget(lua, labels);
    lua_Integer number = lua_tointeger(lua, -1);
    if (number == 0) {
        lua_rawgeti(lua, labels, 1);
        number = lua_tointeger(lua, -1) + 1;
        lua_pushinteger(lua, number);
        lua_rawseti(lua, labels, 1);
        lua_pushvalue(lua, index);
        lua_pushinteger(lua, number);
        lua_rawset(lua, labels);
    }
    const bool named = lua_istable(lua, index) && luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
    lua_pushfstring(lua, "%s: #%I", named ? lua_tostring(lua, -1) : luaL_typename(lua, index), number);
    lua_replace(lua, labels);
    lua_settop(lua, labels);
}

int safeToString(lua_State* lua) {
    luaL_checkany(lua, 1);
    Sandbox::of(lua).spend(4);
    pushText(lua, 1);
    return 1;
}

int safeSetMetatable(lua_State* lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            raise(lua, "__gc is not available, since garbage is collected at other times in each run");
        }
        lua_pop(lua, 1);
    }
    return original(lua)(lua);
}

int trackedRawSet(lua_State* lua) {
    if (lua_istable(lua, 1) && lua_gettop(lua) >= 3) {
        lua_settop(lua, 3);
        trackRawSet(lua, 1);
    }
    return original(lua)(lua);
}

/// A weak table would show when garbage is collected. Scripts may set `__mode` at any time and read it back, so the
/// field cannot be taken out of their metatables. Instead the string by which the collector looks it up gets other
/// text: the `__mode` of a script is then a new string, and a field like any other. Weak tables made so far stay weak.
void makeLaterTablesStrong(lua_State* lua) {
    // Lua must never hand out the changed string. Its cache of C strings compares up to a zero byte, so the new byte
    // is not zero, nor one of UTF-8. It is even where '_' is odd, so that equal text hashes to another bucket.
    const_cast<char*>(lua_pushliteral(lua, "__mode"))[0] = '\xfe';
    lua_pop(lua, 1);
}

/// Lua raises an error, and leaves a coroutine, by a C++ exception.
constexpr std::int64_t stepsPerException = 40;

/// The results of a protected call lie above `below` values, of which the last is `true`.
int finishProtectedCall(lua_State* lua, int status, lua_KContext below) {
    if (status == LUA_OK || status == LUA_YIELD) {
        return lua_gettop(lua) - static_cast<int>(below) + 1;
    }
    Sandbox::of(lua).spend(stepsPerException);
    pushBool(lua, false);
    lua_pushvalue(lua, -2);
    return 2;
}

/// `pcall`, or with a handler `xpcall`. In a coroutine, Lua's own would not come back here after an error.
template <bool HasHandler>
int meteredProtectedCall(lua_State* lua) {
    constexpr int below = HasHandler ? 3 : 1;
    HasHandler ? luaL_checktype(lua, 2, LUA_TFUNCTION) : luaL_checkany(lua, 1);
    pushBool(lua, true);
    if constexpr (HasHandler) {
        lua_pushvalue(lua, 1);
    }
    lua_rotate(lua, below, HasHandler ? 2 : 1);
    const int status =
        lua_pcallk(lua, lua_gettop(lua) - below - 1, LUA_MULTRET, HasHandler ? 2 : 0, below, &finishProtectedCall);
    return finishProtectedCall(lua, status, below);
}

int trackedCoroutineCall(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    Sandbox::of(lua).spend(stepsPerException);
    return Sandbox::of(lua).enter(lua_tothread(lua, 1), original(lua));
}

/// Its upvalues are the coroutine, where the function that Lua's `wrap` made expects it, and that function.
int callWrapped(lua_State* lua) {
    Sandbox::of(lua).spend(stepsPerException);
    return Sandbox::of(lua).enter(lua_tothread(lua, lua_upvalueindex(1)), lua_tocfunction(lua, lua_upvalueindex(2)));
}

int trackedWrap(lua_State* lua) {
    original(lua)(lua);
    lua_getupvalue(lua, -1, 1);
    lua_insert(lua, -2);
    lua_pushcclosure(lua, &callWrapped, 2);
    return 1;
}

Random& randomOf(lua_State* lua) {
    Sandbox& sandbox = Sandbox::of(lua);
    Random* own = sandbox.system() ? sandbox.system()->ownRandom() : nullptr;
    return own ? *own : sandbox.random();
}

int seededRandom(lua_State* lua) {
    noteRead(lua, {.kind = PlaceKind::Random});
    Random& random = randomOf(lua);
    const int count = lua_gettop(lua);
    if (count == 0) {
        return pushNumber(lua, random.fraction());
    }
    if (count > 2) {
        raise(lua, "wrong number of arguments");
    }
    const lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count);
    luaL_argcheck(lua, low <= high || (count == 1 && high == 0), count, "interval is empty");
    // For `math.random(0)` the span wraps round to all integers, as it should.
    const auto first = static_cast<std::uint64_t>(low);
    const std::uint64_t drawn = first + random.upTo(static_cast<std::uint64_t>(high) - first);
    return pushInteger(lua, static_cast<std::int64_t>(drawn));
}

/// Returns two seeds that start the same sequence again. Without any Lua would read the clock; here the sequence goes
/// on.
int reseedRandom(lua_State* lua) {
    Random& random = randomOf(lua);
    if (lua_isnone(lua, 1)) {
        lua_pushinteger(lua, 0);
        lua_pushinteger(lua, static_cast<lua_Integer>(random.state()));
        return 2;
    }
    const lua_Integer second = luaL_optinteger(lua, 2, 0);
    random = Random(std::bit_cast<std::uint64_t>(luaL_checknumber(lua, 1)) ^ static_cast<std::uint64_t>(second));
    constexpr lua_Integer exactInDouble = lua_Integer{1} << 53U;
    if (const lua_Integer first = lua_tointeger(lua, 1); first > exactInDouble || first < -exactInDouble) {
        random.stir(std::to_string(first));
    }
    lua_settop(lua, 1);
    lua_pushinteger(lua, second);
    return 2;
}

void openStandardLibraries(lua_State* lua) {
    for (const NamedFunction library : {NamedFunction{LUA_GNAME, &luaopen_base},
                                        {LUA_COLIBNAME, &luaopen_coroutine},
                                        {LUA_TABLIBNAME, &luaopen_table},
                                        {LUA_STRLIBNAME, &luaopen_string},
                                        {LUA_MATHLIBNAME, &luaopen_math},
                                        {LUA_UTF8LIBNAME, &luaopen_utf8}}) {
        luaL_requiref(lua, library.name, library.function, 1);
        lua_pop(lua, 1);
    }
    for (const char* name : {"collectgarbage", "dofile", "load", "loadfile", "warn"}) {
        lua_pushnil(lua);
        lua_setglobal(lua, name);
    }
}

} // namespace

void openLibraries(lua_State* lua) {
    openStandardLibraries(lua);
    pushWeakTable(lua, "k");
    lua_setfield(lua, LUA_REGISTRYINDEX, labelsKey);
    replaceFunctions(lua, LUA_GNAME,
                     {{"tostring", &safeToString},
                      {"setmetatable", &safeSetMetatable},
                      {"rawset", &trackedRawSet},
                      {"pcall", &meteredProtectedCall<false>},
                      {"xpcall", &meteredProtectedCall<true>}});
    replaceFunctions(lua, LUA_COLIBNAME,
                     {{"resume", &trackedCoroutineCall}, {"close", &trackedCoroutineCall}, {"wrap", &trackedWrap}});
    replaceFunctions(lua, LUA_MATHLIBNAME, {{"random", &seededRandom}, {"randomseed", &reseedRandom}});
    openOrderedKeys(lua);
    openTableLibrary(lua);
    openStringLibrary(lua);
    openVectors(lua);
    openDeclarations(lua);
    openObjects(lua);
    openComponents(lua);
    openWorld(lua);
    openTasks(lua);
    openModules(lua);
    makeLaterTablesStrong(lua);
}

std::string_view pushText(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    if (!lua_topointer(lua, index) || lua_type(lua, index) == LUA_TSTRING) {
        luaL_tolstring(lua, index, nullptr);
    } else if (luaL_callmeta(lua, index, "__tostring") == 0) {
        pushLabel(lua, index);
    } else if (lua_isstring(lua, -1) == 0) {
        raise(lua, "'__tostring' must return a string");
    }
    return checkText(lua, -1);
}

void replaceFunctions(lua_State* lua, const char* library, std::initializer_list<NamedFunction> functions) {
    lua_getglobal(lua, library);
    for (const auto& [name, function] : functions) {
        lua_getfield(lua, -1, name);
        lua_pushcclosure(lua, function, 1);
        lua_setfield(lua, -2, name);
    }
    lua_pop(lua, 1);
}

Function original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1));
}

} // namespace fw::lua
