// Lua's table functions loop over any range that they are given, without counting steps, and its sort picks
// pivots by the clock.

#include "core/script/libraries.h"
#include "core/script/sandbox.h"
#include "core/script/values.h"
#include "core/script/write_tracking.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

constexpr std::int64_t copiesPerStep = 4;

/// How many items there are from `first` to `last`, or at least more than any call can pay for.
std::int64_t itemCount(lua_Integer first, lua_Integer last) {
    const auto distance = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
    const auto unpayable = static_cast<std::uint64_t>(2 * copiesPerStep * Sandbox::stepLimit);
    return first > last ? 0 : static_cast<std::int64_t>(std::min(distance, unpayable)) + 1;
}

void payForCopies(lua_State* lua, lua_Integer first, lua_Integer last) {
    Sandbox::of(lua).spend(1 + itemCount(first, last) / copiesPerStep);
}

lua_Integer listLength(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const lua_Integer length = luaL_len(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "invalid length");
    return length;
}

/// The user's list is the first argument. Any other is the sort's own.
void copyItem(lua_State* lua, int from, lua_Integer source, int to, lua_Integer target) {
    lua_geti(lua, from, source);
    to == 1 ? setTrackedItem(lua, to, target) : lua_seti(lua, to, target);
}

int boundedInsert(lua_State* lua) {
    const lua_Integer end = listLength(lua) + 1;
    const int count = lua_gettop(lua);
    if (count != 2 && count != 3) {
        raise(lua, "wrong number of arguments to 'insert'");
    }
    const lua_Integer place = count == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
    payForCopies(lua, place, end);
    for (lua_Integer index = end; index > place; --index) {
        copyItem(lua, 1, index - 1, 1, index);
    }
    setTrackedItem(lua, 1, place);
    return 0;
}

int boundedRemove(lua_State* lua) {
    const lua_Integer length = listLength(lua);
    const lua_Integer place = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, place == length || (place >= 1 && place <= length + 1), 2, "position out of bounds");
    payForCopies(lua, place, length);
    lua_geti(lua, 1, place);
    for (lua_Integer index = place; index < length; ++index) {
        copyItem(lua, 1, index + 1, 1, index);
    }
    lua_pushnil(lua);
    setTrackedItem(lua, 1, std::max(place, length));
    return 1;
}

int boundedMove(lua_State* lua) {
    payForCopies(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
    const lua_Integer first = lua_tointeger(lua, 2);
    const lua_Integer count = itemCount(first, lua_tointeger(lua, 3));
    const lua_Integer place = luaL_checkinteger(lua, 4);
    const int to = lua_isnoneornil(lua, 5) ? 1 : 5;
    if (!lua_istable(lua, 1) || !lua_istable(lua, to) || count == 0 || place > LUA_MAXINTEGER - count + 1) {
        return original(lua)(lua); // It has nothing to do, or says what is wrong.
    }
    // Where the two ranges overlap, no item may be overwritten before it is read.
    const bool rising =
        place > first + (count - 1) || place <= first || (to != 1 && lua_compare(lua, 1, to, LUA_OPEQ) == 0);
    for (lua_Integer done = 0; done < count; ++done) {
        const lua_Integer offset = rising ? done : count - 1 - done;
        lua_geti(lua, 1, first + offset);
        setTrackedItem(lua, to, place + offset);
    }
    lua_pushvalue(lua, to);
    return 1;
}

/// For a function whose argument `First` and the one after it are an optional range.
template <int First, bool ReturnsEach = false>
int boundedByRange(lua_State* lua) {
    // The end is passed on, since a `__len` need not give the same answer twice.
    const lua_Integer last = lua_isnoneornil(lua, First + 1) ? listLength(lua) : luaL_checkinteger(lua, First + 1);
    const std::int64_t count = itemCount(luaL_optinteger(lua, First, 1), last);
    Sandbox::of(lua).allowResults(ReturnsEach ? count : 1);
    Sandbox::of(lua).spend(count);
    lua_settop(lua, First);
    lua_pushinteger(lua, last);
    return original(lua)(lua);
}

/// Whether the value on top of the stack belongs before the one below it.
bool topComesFirst(lua_State* lua) {
    if (lua_isnil(lua, 2)) {
        Sandbox::of(lua).spend(1 + static_cast<std::int64_t>(textAt(lua, -1).size() / 256));
        return lua_compare(lua, -1, -2, LUA_OPLT) != 0;
    }
    Sandbox::of(lua).spend(1);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    const bool first = lua_toboolean(lua, -1) != 0;
    lua_pop(lua, 1);
    return first;
}

constexpr int sortedCopy = 3;

/// Sorts the items of `sortedCopy` from `begin` to before `end`. The table above it is for scratch.
void mergeSort(lua_State* lua, lua_Integer begin, lua_Integer end) {
    constexpr int scratch = sortedCopy + 1;
    if (end - begin < 2) {
        return;
    }
    const lua_Integer half = (end - begin) / 2;
    mergeSort(lua, begin, begin + half);
    mergeSort(lua, begin + half, end);
    for (lua_Integer index = 0; index < half; ++index) {
        copyItem(lua, sortedCopy, begin + index, scratch, index + 1);
    }
    lua_Integer right = begin + half;
    for (lua_Integer left = 1, target = begin; left <= half; ++target) {
        lua_geti(lua, scratch, left);
        if (right < end && (lua_geti(lua, sortedCopy, right), topComesFirst(lua))) {
            ++right;
        } else {
            lua_settop(lua, scratch + 1);
            ++left;
        }
        lua_seti(lua, sortedCopy, target);
        lua_settop(lua, scratch);
    }
}

/// It sorts a copy, so that the list stays whole if a comparison fails.
int stableSort(lua_State* lua) {
    const lua_Integer length = listLength(lua);
    if (!lua_isnoneornil(lua, 2)) {
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    }
    lua_settop(lua, 2);
    Sandbox::of(lua).spend(itemCount(1, length));
    lua_createtable(lua, static_cast<int>(length), 0);
    lua_newtable(lua);
    for (lua_Integer index = 1; index <= length; ++index) {
        copyItem(lua, 1, index, sortedCopy, index);
    }
    mergeSort(lua, 1, length + 1);
    for (lua_Integer index = 1; index <= length && length > 1; ++index) {
        copyItem(lua, sortedCopy, index, 1, index);
    }
    return 0;
}

} // namespace

void openTableLibrary(lua_State* lua) {
    replaceFunctions(lua, LUA_TABLIBNAME,
                     {{"insert", &boundedInsert},
                      {"remove", &boundedRemove},
                      {"move", &boundedMove},
                      {"concat", &boundedByRange<3>},
                      {"unpack", &boundedByRange<2, true>},
                      {"sort", &stableSort}});
}

} // namespace fw::lua
