#include "core/script/declarations.h"

#include "core/scene/script_data.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

template <class Box>
int makeReference(lua_State* lua) {
    pushUserdata(lua, Box{}, lua_isnoneornil(lua, 1) ? "" : checkText(lua, 1));
    return 1;
}

Value declaredDefault(lua_State* lua, int index) {
    if (lua_istable(lua, index) && !vectorAt(lua, index)) {
        return {};
    }
    const Value value = showValue(lua, index);
    if (lua_istable(lua, index)) {
        const auto vector = asDeclared(DVec3(0), value);
        return vector ? *vector : Value{};
    }
    // Any other text describes what could not be copied.
    const auto* text = value.as<std::string>();
    return !text || *text == textAt(lua, index) ? value : Value{};
}

} // namespace

int pushGlobal(lua_State* lua, int globals, std::string_view name) {
    pushString(lua, name);
    return lua_rawget(lua, globals);
}

std::optional<std::string> propertiesProblem(lua_State* lua, int globals) {
    constexpr int maxProperties = 1000; // The host reads them, outside the step limit.
    const int top = lua_gettop(lua);
    const int type = pushGlobal(lua, globals, "properties");
    int count = 0;
    for (lua_pushnil(lua); type == LUA_TTABLE && count <= maxProperties && lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        ++count;
    }
    lua_settop(lua, top);
    if ((type != LUA_TTABLE && type != LUA_TNIL) || count > maxProperties) {
        return "\"properties\" must be a table of at most 1,000 names and their defaults";
    }
    return std::nullopt;
}

Fields declaredProperties(lua_State* lua, int globals) {
    Fields declared;
    if (pushGlobal(lua, globals, "properties") == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
            if (lua_type(lua, -2) == LUA_TSTRING) {
                declared.push_back({readableText(textAt(lua, -2)), declaredDefault(lua, -1)});
            }
        }
    }
    lua_pop(lua, 1);
    std::ranges::sort(declared, {}, &Field::name);
    return declared;
}

void openDeclarations(lua_State* lua) {
    static constexpr BoxClass objectRef{BoxKind::ObjectRef, "objectRef"};
    static constexpr BoxClass prefabRef{BoxKind::PrefabRef, "prefabRef"};
    defineClass(lua, objectRef, {});
    defineClass(lua, prefabRef, {});
    lua_register(lua, "objectRef", &makeReference<ObjectRefBox>);
    lua_register(lua, "prefabRef", &makeReference<PrefabRefBox>);
}

} // namespace fw::lua
