#include "core/script/userdata.h"

#include "core/base/text.h"
#include "core/script/sandbox.h"
#include "core/script/values.h"

#include <lua.hpp>

namespace fw::lua {
namespace {

/// Their addresses are the registry's keys for the metatables.
constexpr std::array<char, 6> metatableKeys{};

const void* metatableKey(BoxKind kind) {
    return &metatableKeys[static_cast<std::size_t>(kind)];
}

// The upvalues of the next three are a table from names to methods and `Member`s, and the `BoxClass`.

int useOtherKey(lua_State* lua, Function BoxClass::*use) {
    const auto& box = *static_cast<const BoxClass*>(lua_touserdata(lua, lua_upvalueindex(2)));
    lua_pop(lua, 1);
    if (!(box.*use)) {
        raiseNoMember(lua, box, box.name);
    }
    return (box.*use)(lua);
}

int readMember(lua_State* lua) {
    lua_pushvalue(lua, 2);
    switch (lua_rawget(lua, lua_upvalueindex(1))) {
    case LUA_TFUNCTION:
        return 1;
    case LUA_TLIGHTUSERDATA:
        return static_cast<const Member*>(lua_touserdata(lua, -1))->get(lua);
    default:
        return useOtherKey(lua, &BoxClass::getOther);
    }
}

int writeMember(lua_State* lua) {
    const Sandbox::Assignment assignment(Sandbox::of(lua));
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        return useOtherKey(lua, &BoxClass::setOther);
    }
    const auto* member = static_cast<const Member*>(lua_touserdata(lua, -1));
    if (!member || !member->set) {
        raise(lua, inQuotes(textAt(lua, 2)) + " cannot be assigned");
    }
    return member->set(lua);
}

} // namespace

void* boxAt(lua_State* lua, int index, BoxKind kind) {
    void* box = lua_touserdata(lua, index);
    return box && *static_cast<const BoxKind*>(box) == kind ? box : nullptr;
}

void* pushBox(lua_State* lua, BoxKind kind, std::size_t size, std::string_view text) {
    auto* box = static_cast<char*>(lua_newuserdatauv(lua, size + text.size(), 0));
    text.copy(box + size, text.size());
    lua_rawgetp(lua, LUA_REGISTRYINDEX, metatableKey(kind));
    lua_setmetatable(lua, -2);
    return box;
}

std::string_view boxText(lua_State* lua, int index, std::size_t size) {
    return {static_cast<const char*>(lua_touserdata(lua, index)) + size, lua_rawlen(lua, index) - size};
}

void defineClass(lua_State* lua, const BoxClass& box, std::initializer_list<NamedFunction> metamethods) {
    lua_newtable(lua);
    for (const char* field : {"__name", "__metatable"}) {
        lua_pushstring(lua, box.name);
        lua_setfield(lua, -2, field);
    }
    for (const auto& [name, function] : metamethods) {
        lua_pushcfunction(lua, function);
        lua_setfield(lua, -2, name);
    }
    lua_newtable(lua);
    for (const Member& member : box.members) {
        member.method ? lua_pushcfunction(lua, member.method)
                      : lua_pushlightuserdata(lua, const_cast<Member*>(&member));
        lua_setfield(lua, -2, member.name);
    }
    for (const auto& [name, function] : {NamedFunction{"__index", &readMember}, {"__newindex", &writeMember}}) {
        lua_pushvalue(lua, -1);
        lua_pushlightuserdata(lua, const_cast<BoxClass*>(&box));
        lua_pushcclosure(lua, function, 2);
        lua_setfield(lua, -3, name);
    }
    lua_pop(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, metatableKey(box.kind));
}

void raiseNoMember(lua_State* lua, const BoxClass& box, std::string_view owner,
                   std::vector<std::string_view> otherNames) {
    for (const Member& member : box.members) {
        otherNames.emplace_back(member.name);
    }
    const std::string key = readableText(pushText(lua, 2).substr(0, 100));
    raise(lua, std::string(owner) + " has no " + inQuotes(key) + didYouMean(key, otherNames));
}

} // namespace fw::lua
