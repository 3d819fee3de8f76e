#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>

struct lua_State;

namespace fw::lua {

/// A table key's place in the order of `pairs`: numbers rising, then strings by their bytes, false, true, objects and
/// components by age, and the rest in the order made. It is valid while the key lives.
struct KeyOrder {
    enum class Group : std::uint8_t { Number, String, Boolean, Object, Component, BuiltIn, Other };

    Group group = Group::Number;
    double number = 0;
    std::int64_t whole = 0;
    std::string_view text;

    [[nodiscard]] static KeyOrder of(lua_State* lua, int index);
    bool operator<(const KeyOrder& other) const {
        return std::tie(group, number, whole, text) < std::tie(other.group, other.number, other.whole, other.text);
    }
};

} // namespace fw::lua
