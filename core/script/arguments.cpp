#include "core/script/arguments.h"

#include "core/base/text.h"
#include "core/script/sandbox.h"
#include "core/script/values.h"

#include <algorithm>

namespace fw::lua {

void warnOfSurplusArguments(lua_State* lua, int most) {
    int count = lua_gettop(lua);
    while (count > most && lua_isnil(lua, count)) {
        --count;
    }
    lua_Debug frame;
    if (count == most || lua_getstack(lua, 0, &frame) == 0 || lua_getinfo(lua, "n", &frame) == 0) {
        return;
    }
    const int object = frame.namewhat == std::string_view("method") && most > 0 ? 1 : 0;
    const auto taken = static_cast<std::size_t>(most - object);
    Sandbox::of(lua).warn((frame.name != nullptr ? inQuotes(frame.name) : "this function") + " takes " +
                          (taken == 0 ? "no arguments" : "at most " + counted(taken, "argument")) + " but is given " +
                          std::to_string(count - object) + ", and ignores the rest");
}

void warnOfSurplusParts(lua_State* lua, int index) {
    static constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};
    if (!lua_istable(lua, index)) {
        return;
    }
    const lua_Unsigned length = lua_rawlen(lua, index);
    if (length >= 3) {
        if (length > 3) {
            Sandbox::of(lua).warn("a vector has three numbers, so the rest of these " + std::to_string(length) +
                                  " are ignored");
        }
        return;
    }
    // The least name is told, since `lua_next` has no fixed order. A large table is not searched, as that costs no
    // steps.
    constexpr int mostKeys = 32;
    index = lua_absindex(lua, index);
    const int top = lua_gettop(lua);
    std::string_view unknown;
    int keys = 0;
    for (lua_pushnil(lua); lua_next(lua, index) != 0 && ++keys <= mostKeys; lua_pop(lua, 1)) {
        const std::string_view key = textAt(lua, -2);
        if (!key.empty() && (length > 0 || std::ranges::count(axes, key) == 0)) {
            unknown = unknown.empty() ? key : std::min(key, unknown);
        }
    }
    lua_settop(lua, top);
    if (keys > mostKeys) {
        Sandbox::of(lua).warn("a vector has only x, y and z, so the other fields of this table are ignored");
    } else if (!unknown.empty()) {
        const std::string key = readableText(unknown.substr(0, 100));
        Sandbox::of(lua).warn("the field " + inQuotes(key) + " of this vector is ignored" +
                              (length > 0 ? ", since its numbers are in a list" : didYouMean(key, axes)));
    }
}

bool checkOptions(lua_State* lua, int index, std::initializer_list<std::string_view> names) {
    if (lua_isnoneornil(lua, index)) {
        return false;
    }
    luaL_checktype(lua, index, LUA_TTABLE);
    std::optional<std::string_view> unknown; // The least, since `lua_next` has no fixed order.
    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        const std::string_view key = textAt(lua, -2);
        if (std::ranges::count(names, key) == 0) {
            unknown = std::min(key, unknown.value_or(key));
        }
    }
    if (unknown) {
        const std::string key = readableText(unknown->substr(0, 100));
        raise(lua, key.empty() ? "options need names, as in {" + std::string(*names.begin()) + " = ...}"
                               : "unknown option " + inQuotes(key) + didYouMean(key, names));
    }
    return true;
}

std::optional<bool> flagOption(lua_State* lua, int index, const char* name) {
    const int type = lua_getfield(lua, index, name);
    const bool flag = lua_toboolean(lua, -1) != 0;
    lua_pop(lua, 1);
    if (type != LUA_TNIL && type != LUA_TBOOLEAN) {
        Sandbox::of(lua).warn("the option " + inQuotes(name) + " should be true or false; this " +
                              lua_typename(lua, type) + " counts as true");
    }
    return type != LUA_TNIL ? std::optional(flag) : std::nullopt;
}

} // namespace fw::lua
