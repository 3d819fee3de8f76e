#include "core/script/values.h"

#include "core/base/encoding.h"
#include "core/base/value_text.h"
#include "core/script/arguments.h"
#include "core/script/script_system.h"
#include "core/script/userdata.h"

#include <lua.hpp>

#include <algorithm>

namespace fw::lua {
namespace {

/// Pushes what `std::visit` hands it.
struct ValuePusher {
    lua_State* lua;
    ObjectHandle from;

    void operator()(std::monostate /*none*/) const { pushNil(lua); }
    void operator()(const Opaque& /*unknown*/) const { pushNil(lua); }
    void operator()(bool value) const { pushBool(lua, value); }
    void operator()(const std::string& text) const { pushString(lua, text); }
    void operator()(DVec3 vector) const { pushVector(lua, vector); }
    void operator()(DVec4 rect) const { (*this)(ValueList{rect.x, rect.y, rect.z, rect.w}); }
    void operator()(Color color) const { pushString(lua, color.hex()); }
    void operator()(const FilePath& file) const { pushString(lua, file.path); }
    void operator()(const PrefabRef& prefab) const {
        prefab.name.empty() ? pushNil(lua) : pushString(lua, prefab.name);
    }

    void operator()(double number) const {
        const bool whole = std::abs(number) < 0x1p53 && number == std::floor(number);
        whole ? lua_pushinteger(lua, static_cast<lua_Integer>(number)) : lua_pushnumber(lua, number);
    }
    void operator()(const ObjectRef& object) const {
        pushObject(lua, object.id.empty() ? ObjectHandle{} : Sandbox::of(lua).system()->world().resolve(object, from));
    }
    void operator()(CallbackSet callbacks) const {
        const std::vector<std::string> names = callbackNames(callbacks);
        (*this)(ValueList(names.begin(), names.end()));
    }
    void operator()(const RuleList& rules) const {
        ValueList summaries;
        for (const Rule& rule : rules) {
            summaries.emplace_back(Fields{{"on", std::string(nameOf(rule.on))},
                                          {"action", std::string(nameOf(rule.action.kind))},
                                          {"target", rule.action.target}});
        }
        (*this)(summaries);
    }
    void operator()(const ValueList& list) const {
        lua_createtable(lua, static_cast<int>(list.size()), 0);
        lua_Integer place = 0;
        for (const Value& item : list) {
            pushValue(lua, item, from);
            lua_rawseti(lua, -2, ++place);
        }
    }
    void operator()(const Fields& fields) const {
        lua_createtable(lua, 0, static_cast<int>(fields.size()));
        for (const Field& field : fields) {
            pushString(lua, field.name);
            pushValue(lua, field.value, from);
            lua_rawset(lua, -3);
        }
    }
};

} // namespace

std::string_view textAt(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING ? checkText(lua, index) : std::string_view{};
}

std::string_view checkText(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* bytes = luaL_checklstring(lua, index, &size);
    return {bytes, size};
}

int checkInt(lua_State* lua, int index) {
    using Limits = std::numeric_limits<int>;
    return static_cast<int>(std::clamp<lua_Integer>(luaL_checkinteger(lua, index), Limits::min(), Limits::max()));
}

bool checkBool(lua_State* lua, int index) {
    luaL_checktype(lua, index, LUA_TBOOLEAN);
    return lua_toboolean(lua, index) != 0;
}

std::optional<DVec3> vectorAt(lua_State* lua, int index) {
    if (const auto* box = asUserdata<VectorBox>(lua, index)) {
        return box->value;
    }
    if (!lua_istable(lua, index)) {
        return std::nullopt;
    }
    index = lua_absindex(lua, index);
    const bool isList = lua_rawlen(lua, index) > 0;
    DVec3 vector{0};
    for (int axis = 0; axis < 3; ++axis) {
        isList ? lua_pushinteger(lua, axis + 1) : static_cast<void>(lua_pushlstring(lua, &"xyz"[axis], 1));
        const int type = lua_rawget(lua, index);
        vector[axis] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
        if (type != LUA_TNUMBER && (type != LUA_TNIL || axis < 2)) {
            return std::nullopt;
        }
    }
    return vector;
}

DVec3 checkVector(lua_State* lua, int index) {
    if (const auto* box = asUserdata<VectorBox>(lua, index)) [[likely]] {
        return box->value;
    }
    const auto vector = vectorAt(lua, index);
    if (!vector) {
        raise(lua, std::string("expected a vector such as vec(1, 2, 3) or {1, 2, 3}, got ") +
                       (lua_istable(lua, index) ? "another table" : luaL_typename(lua, index)));
    }
    warnOfSurplusParts(lua, index);
    return *vector;
}

Color checkColor(lua_State* lua, int index) {
    const auto* box = asUserdata<ColorBox>(lua, index);
    const auto color = box != nullptr ? box->value : Color::fromHex(checkText(lua, index));
    if (!color) {
        raise(lua, R"(expected a color such as "#ff8800")");
    }
    return *color;
}

ObjectHandle checkObject(lua_State* lua, int index) {
    const auto* box = asUserdata<ObjectBox>(lua, index);
    if (!box) {
        raise(lua, std::string("expected an object, got ") + luaL_typename(lua, index) +
                       (index == 1 ? "; call a method with a colon, as in door:remove()" : ""));
    }
    return box->handle;
}

ObjectHandle optionalObject(lua_State* lua, int index) {
    return lua_isnoneornil(lua, index) ? ObjectHandle{} : checkObject(lua, index);
}

int pushString(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
    return 1;
}

int pushBool(lua_State* lua, bool value) {
    lua_pushboolean(lua, value ? 1 : 0);
    return 1;
}

int pushNumber(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

int pushInteger(lua_State* lua, std::int64_t integer) {
    lua_pushinteger(lua, integer);
    return 1;
}

int pushNil(lua_State* lua) {
    lua_pushnil(lua);
    return 1;
}

int pushVector(lua_State* lua, DVec3 vector) {
    pushUserdata(lua, VectorBox{.value = vector});
    return 1;
}

int pushObjects(lua_State* lua, const std::vector<ObjectHandle>& handles) {
    Sandbox::of(lua).spend(10 * static_cast<std::int64_t>(handles.size()));
    lua_createtable(lua, static_cast<int>(handles.size()), 0);
    lua_Integer place = 0;
    for (const ObjectHandle handle : handles) {
        pushObject(lua, handle);
        lua_rawseti(lua, -2, ++place);
    }
    return 1;
}

int pushValue(lua_State* lua, const Value& value, ObjectHandle from) {
    constexpr int slotsForOneLevel = 8;
    if (lua_checkstack(lua, slotsForOneLevel) == 0) {
        return pushNil(lua);
    }
    if (const auto integer = value.largeInteger()) {
        lua_pushinteger(lua, *integer);
    } else {
        std::visit(ValuePusher{lua, from}, value.data);
    }
    return 1;
}

int pushWeakTable(lua_State* lua, const char* mode) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    return 1;
}

} // namespace fw::lua
