#include "core/script/arguments.h"
#include "core/script/sandbox.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

#include <glm/geometric.hpp>
#include <lua.hpp>

#include <charconv>

namespace fw::lua {
namespace {

int makeVector(lua_State* lua) {
    if (lua_istable(lua, 1) || lua_isuserdata(lua, 1) != 0) {
        expectAtMost(lua, 1);
        return pushVector(lua, checkVector(lua, 1));
    }
    expectAtMost(lua, 3);
    return pushVector(lua, {luaL_optnumber(lua, 1, 0), luaL_optnumber(lua, 2, 0), luaL_optnumber(lua, 3, 0)});
}

/// A number stands for itself on every axis.
DVec3 checkFactor(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER ? DVec3(lua_tonumber(lua, index)) : checkVector(lua, index);
}

template <int Axis>
int getAxis(lua_State* lua) {
    return pushNumber(lua, asUserdata<VectorBox>(lua, 1)->value[Axis]);
}

template <int Axis>
int setAxis(lua_State* lua) {
    if (lua_type(lua, 3) != LUA_TNUMBER) {
        raise(lua, std::string("a vector holds numbers, not ") + luaL_typename(lua, 3));
    }
    asUserdata<VectorBox>(lua, 1)->value[Axis] = lua_tonumber(lua, 3);
    return 0;
}

/// `v[1]` to `v[3]`, so that a vector can be read like a list of three numbers.
int getItem(lua_State* lua) {
    if (lua_isinteger(lua, 2) == 0) {
        raiseNoMember(lua, vectorClass(), "Vector");
    }
    const lua_Integer item = lua_tointeger(lua, 2);
    return item >= 1 && item <= 3 ? pushNumber(lua, checkVector(lua, 1)[static_cast<int>(item) - 1]) : pushNil(lua);
}

int setItem(lua_State* lua) {
    const lua_Integer item = lua_isinteger(lua, 2) != 0 ? lua_tointeger(lua, 2) : 0;
    if (item < 1 || item > 3) {
        raiseNoMember(lua, vectorClass(), "Vector");
    }
    return item == 1 ? setAxis<0>(lua) : item == 2 ? setAxis<1>(lua) : setAxis<2>(lua);
}

int vectorLength(lua_State* lua) {
    return pushNumber(lua, glm::length(checkVector(lua, 1)));
}

int vectorDistance(lua_State* lua) {
    return pushNumber(lua, glm::distance(checkVector(lua, 1), checkVector(lua, 2)));
}

int dotProduct(lua_State* lua) {
    return pushNumber(lua, glm::dot(checkVector(lua, 1), checkVector(lua, 2)));
}

int crossProduct(lua_State* lua) {
    return pushVector(lua, glm::cross(checkVector(lua, 1), checkVector(lua, 2)));
}

int normalizedVector(lua_State* lua) {
    const DVec3 vector = checkVector(lua, 1);
    const double length = glm::length(vector);
    return pushVector(lua, length > 0 ? vector / length : vector);
}

int lerpVector(lua_State* lua) {
    const DVec3 from = checkVector(lua, 1);
    const DVec3 to = checkVector(lua, 2);
    return pushVector(lua, from + (to - from) * luaL_checknumber(lua, 3));
}

int vectorsEqual(lua_State* lua) {
    return pushBool(lua, vectorAt(lua, 1) == vectorAt(lua, 2));
}

int vectorText(lua_State* lua) {
    constexpr int digits = 7; // As many as a transform keeps.
    const DVec3 vector = checkVector(lua, 1);
    std::string text;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<char, 32> number{};
        std::to_chars(number.data(), &number.back(), vector[axis] + 0.0, std::chars_format::general, digits);
        text.append(axis == 0 ? "(" : ", ").append(number.data());
    }
    return pushString(lua, text + ")");
}

constexpr Member vectorMembers[] = {
    {.name = "x", .get = &getAxis<0>, .set = &setAxis<0>},
    {.name = "y", .get = &getAxis<1>, .set = &setAxis<1>},
    {.name = "z", .get = &getAxis<2>, .set = &setAxis<2>},
    {"length", &taking<1, &vectorLength>},
    {"distance", &taking<2, &vectorDistance>},
    {"dot", &taking<2, &dotProduct>},
    {"cross", &taking<2, &crossProduct>},
    {"normalized", &taking<1, &normalizedVector>},
    {"lerp", &taking<3, &lerpVector>},
};

} // namespace

const BoxClass& vectorClass() {
    static constexpr BoxClass box{BoxKind::Vector, "Vector", vectorMembers, &getItem, &setItem};
    return box;
}

void openVectors(lua_State* lua) {
    defineClass(lua, vectorClass(),
                {{"__add", [](lua_State* lua) { return pushVector(lua, checkVector(lua, 1) + checkVector(lua, 2)); }},
                 {"__sub", [](lua_State* lua) { return pushVector(lua, checkVector(lua, 1) - checkVector(lua, 2)); }},
                 {"__mul", [](lua_State* lua) { return pushVector(lua, checkFactor(lua, 1) * checkFactor(lua, 2)); }},
                 {"__div", [](lua_State* lua) { return pushVector(lua, checkFactor(lua, 1) / checkFactor(lua, 2)); }},
                 {"__unm", [](lua_State* lua) { return pushVector(lua, -checkVector(lua, 1)); }},
                 {"__eq", &vectorsEqual},
                 {"__tostring", &vectorText}});
    lua_register(lua, "vec", &makeVector);
}

} // namespace fw::lua
