// The proxies that `writeThrough` gives. Each stands for a place: an object or a component, or a key in another place.
// A proxy lives only while its statement runs, and no script can get hold of one.

#include "core/script/script_system.h"
#include "core/script/userdata.h"
#include "core/script/values.h"
#include "core/script/write_through.h"

#include <lua.hpp>

namespace fw::lua {
namespace {

// A proxy's user values. Without a key, the owner is the object or the component itself.
constexpr int proxyOwner = 1;
constexpr int proxyKey = 2;

int indexProxy(lua_State* lua);
int assignToProxy(lua_State* lua);

/// `key` is 0 for none.
int pushProxy(lua_State* lua, int owner, int key) {
    *static_cast<BoxKind*>(lua_newuserdatauv(lua, sizeof(BoxKind), 2)) = BoxKind::Proxy;
    lua_pushvalue(lua, owner);
    lua_setiuservalue(lua, -2, proxyOwner);
    key != 0 ? lua_pushvalue(lua, key) : lua_pushnil(lua);
    lua_setiuservalue(lua, -2, proxyKey);
    if (luaL_newmetatable(lua, "Proxy") != 0) {
        lua_pushcfunction(lua, &indexProxy);
        lua_setfield(lua, -2, "__index");
        lua_pushcfunction(lua, &assignToProxy);
        lua_setfield(lua, -2, "__newindex");
    }
    lua_setmetatable(lua, -2);
    return 1;
}

/// Pushes what is in that place now. False for the object or the component itself.
bool pushProxied(lua_State* lua, int proxy) {
    luaL_checkstack(lua, 4, nullptr);
    lua_getiuservalue(lua, proxy, proxyOwner);
    if (lua_getiuservalue(lua, proxy, proxyKey) == LUA_TNIL) {
        lua_pop(lua, 1);
        return false;
    }
    pushProxied(lua, lua_gettop(lua) - 1);
    lua_replace(lua, -3);
    lua_gettable(lua, -2);
    lua_remove(lua, -2);
    return true;
}

int indexProxy(lua_State* lua) {
    pushProxied(lua, 1);
    if (textAt(lua, 2) == "get" && asUserdata<ComponentBox>(lua, -1) != nullptr) {
        lua_pushcfunction(lua, &indexProxy);
        return 1;
    }
    lua_pushvalue(lua, 2);
    const bool isCopy = lua_gettable(lua, -2) == LUA_TTABLE || asUserdata<VectorBox>(lua, -1) != nullptr;
    return isCopy ? pushProxy(lua, 1, 2) : 1;
}

/// It reads the place afresh, since `o.position.x, o.position.y = 1, 2` makes both proxies before either write.
int assignToProxy(lua_State* lua) {
    const bool isCopy = pushProxied(lua, 1);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_settable(lua, 4);
    if (isCopy) {
        lua_getiuservalue(lua, 1, proxyOwner);
        lua_getiuservalue(lua, 1, proxyKey);
        lua_pushvalue(lua, 4);
        lua_settable(lua, -3);
    }
    return 0;
}

/// Whether reading its fields gives copies. A Script's are the values in its `self`, and need no proxy.
bool givesCopies(lua_State* lua, int index) {
    if (const auto* component = asUserdata<ComponentBox>(lua, index)) {
        const ComponentType* type = Sandbox::of(lua).system()->world().typeOf(component->handle);
        return type != nullptr && *type->ops.identity != typeid(Script);
    }
    return asUserdata<ObjectBox>(lua, index) != nullptr;
}

} // namespace

int writeThrough(lua_State* lua) {
    const int type = lua_type(lua, 1);
    if (type == LUA_TUSERDATA && givesCopies(lua, 1)) {
        return pushProxy(lua, 1, 0);
    }
    if (type != LUA_TTABLE && type != LUA_TUSERDATA && type != LUA_TSTRING) {
        raise(lua, std::string("attempt to index a ") + lua_typename(lua, type) + " value" + lua_tostring(lua, 2));
    }
    lua_settop(lua, 1);
    return 1;
}

} // namespace fw::lua
