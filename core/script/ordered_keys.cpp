#include "core/script/ordered_keys.h"

#include "core/script/libraries.h"
#include "core/script/sandbox.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

constexpr std::int64_t stepsPerKey = 4;
constexpr const char* walksKey = "framewalk.walks";

KeyOrder orderOfReference(lua_State* lua, int index) {
    using Group = KeyOrder::Group;
    if (const auto* object = asUserdata<ObjectBox>(lua, index)) {
        return {Group::Object, 0, object->handle.generation, {}};
    }
    if (const auto* component = asUserdata<ComponentBox>(lua, index)) {
        return {Group::Component, 0, component->key(), {}};
    }
    if (lua_iscfunction(lua, index) != 0) {
        if (!lua_getupvalue(lua, index, 1)) {
            // A C function has no serial, but such functions have the same order of addresses on every run.
            return {Group::BuiltIn, 0, reinterpret_cast<std::intptr_t>(lua_topointer(lua, index)), {}};
        }
        lua_pop(lua, 1);
    }
    return {Group::Other, 0, static_cast<std::int64_t>(Sandbox::of(lua).serialOf(lua, index)), {}};
}

/// Pushes a list of the keys of the table at index 1, in order. With `after`, only those that follow it.
void pushSortedKeys(lua_State* lua, const KeyOrder* after = nullptr) {
    Sandbox& sandbox = Sandbox::of(lua);
    std::vector<std::pair<KeyOrder, int>> keys;
    lua_newtable(lua);
    const int unsorted = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        lua_pop(lua, 1);
        const KeyOrder order = KeyOrder::of(lua, -1);
        sandbox.spend(stepsPerKey + static_cast<std::int64_t>(order.text.size() / 64));
        if (!after || *after < order) {
            keys.emplace_back(order, static_cast<int>(keys.size()) + 1);
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, unsorted, keys.back().second);
        }
    }
    if (std::is_sorted(keys.begin(), keys.end())) {
        return;
    }
    std::sort(keys.begin(), keys.end());
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    lua_Integer place = 0;
    for (const auto& key : keys) {
        lua_rawgeti(lua, unsorted, key.second);
        lua_rawseti(lua, -2, ++place);
    }
    lua_remove(lua, unsorted);
}

/// Pushes the next of `keys` that `table` still has, and its value, or else nil. Gives how many it pushed.
int advance(lua_State* lua, int table, int keys, lua_Integer& place) {
    while (lua_rawgeti(lua, keys, ++place) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) {
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

/// Often asked only to learn whether a table is empty, so it sorts nothing.
int firstPair(lua_State* lua) {
    lua_settop(lua, 1);
    lua_pushnil(lua); // The least key so far.
    KeyOrder least;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        lua_pop(lua, 1);
        const KeyOrder order = KeyOrder::of(lua, -1);
        Sandbox::of(lua).spend(1 + static_cast<std::int64_t>(order.text.size() / 256));
        if (lua_isnil(lua, 2) || order < least) {
            least = order;
            lua_copy(lua, -1, 2);
        }
    }
    if (lua_isnil(lua, 2)) {
        return 1;
    }
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 1);
    return 2;
}

/// A table's sorted keys are kept from one call to the next, with the place reached as their item 0.
int orderedNext(lua_State* lua) {
    constexpr int walks = 3;
    constexpr int keys = 4;
    Sandbox::of(lua).spend(stepsPerKey);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_getfield(lua, LUA_REGISTRYINDEX, walksKey);
    const auto remember = [lua](bool keep) {
        lua_pushvalue(lua, 1);
        keep ? lua_pushvalue(lua, keys) : lua_pushnil(lua);
        lua_rawset(lua, walks);
    };
    if (lua_isnil(lua, 2)) {
        remember(false);
        return firstPair(lua);
    }
    lua_Integer place = 0;
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, walks) == LUA_TTABLE) {
        lua_rawgeti(lua, keys, 0);
        place = lua_tointeger(lua, -1);
        lua_rawgeti(lua, keys, place);
    }
    if (lua_rawequal(lua, -1, 2) == 0) {
        lua_settop(lua, walks);
        const KeyOrder after = KeyOrder::of(lua, 2);
        pushSortedKeys(lua, &after);
        place = 0;
    }
    const int results = advance(lua, 1, keys, place);
    lua_pushinteger(lua, place);
    lua_rawseti(lua, keys, 0);
    remember(results == 2);
    return results;
}

/// `next`, made quick for the one walk that it began last. Its upvalues are that walk's table, its keys and the place
/// reached.
int nextPair(lua_State* lua) {
    constexpr int table = lua_upvalueindex(1);
    constexpr int keys = lua_upvalueindex(2);
    lua_settop(lua, 2);
    lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3));
    if (lua_isnil(lua, 2)) {
        luaL_checktype(lua, 1, LUA_TTABLE);
        pushSortedKeys(lua);
        lua_replace(lua, keys);
        lua_copy(lua, 1, table);
        place = 0;
    } else if (place == 0 || lua_rawequal(lua, 1, table) == 0 ||
               (lua_rawgeti(lua, keys, place), lua_rawequal(lua, -1, 2) == 0)) {
        return orderedNext(lua);
    }
    const int results = advance(lua, 1, keys, place);
    lua_pushinteger(lua, place);
    lua_replace(lua, lua_upvalueindex(3));
    return results;
}

int orderedPairs(lua_State* lua) {
    constexpr int upvalues = 3;
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_settop(lua, 1);
        return original(lua)(lua);
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    Sandbox::of(lua).spend(stepsPerKey);
    lua_settop(lua, 1);
    lua_settop(lua, 1 + upvalues);
    lua_pushcclosure(lua, &nextPair, upvalues);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

} // namespace

KeyOrder KeyOrder::of(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return {Group::Number, lua_tonumber(lua, index), lua_tointeger(lua, index), {}};
    case LUA_TSTRING:
        return {Group::String, 0, 0, textAt(lua, index)};
    case LUA_TBOOLEAN:
        return {Group::Boolean, 0, lua_toboolean(lua, index), {}};
    default:
        return orderOfReference(lua, index);
    }
}

void openOrderedKeys(lua_State* lua) {
    pushWeakTable(lua, "k");
    lua_setfield(lua, LUA_REGISTRYINDEX, walksKey);
    replaceFunctions(lua, LUA_GNAME, {{"pairs", &orderedPairs}, {"next", &orderedNext}});
}

} // namespace fw::lua
