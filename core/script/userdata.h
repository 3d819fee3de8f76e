#pragma once

#include "core/script/libraries.h"

#include <framewalk/call.h>

#include <new>

namespace fw::lua {

/// Every userdata that a script can get hold of begins with one of these, which is quicker to test than a metatable.
enum class BoxKind : std::uint8_t { Vector, Object, Component, ObjectRef, PrefabRef, Color, Proxy };

struct VectorBox {
    static constexpr BoxKind boxKind = BoxKind::Vector;
    BoxKind kind = boxKind;
    DVec3 value{0};
};

/// The object's id is stored after the box, so that errors can name an object that is gone.
struct ObjectBox {
    static constexpr BoxKind boxKind = BoxKind::Object;
    BoxKind kind = boxKind;
    ObjectHandle handle{};
};

/// Its object's id is stored after the box.
struct ComponentBox {
    static constexpr BoxKind boxKind = BoxKind::Component;
    BoxKind kind = boxKind;
    ComponentHandle handle{};

    [[nodiscard]] std::int64_t key() const { return (std::int64_t{handle.object.generation} << 16U) | handle.index; }
};

/// What `objectRef` and `prefabRef` make. The id or the name is stored after the box.
template <BoxKind Kind>
struct ReferenceBox {
    static constexpr BoxKind boxKind = Kind;
    BoxKind kind = boxKind;
};
using ObjectRefBox = ReferenceBox<BoxKind::ObjectRef>;
using PrefabRefBox = ReferenceBox<BoxKind::PrefabRef>;

/// What `color` makes.
struct ColorBox {
    static constexpr BoxKind boxKind = BoxKind::Color;
    BoxKind kind = boxKind;
    Color value{};
};

/// Null unless the value is a box of that kind.
[[nodiscard]] void* boxAt(lua_State* lua, int index, BoxKind kind);
[[nodiscard]] void* pushBox(lua_State* lua, BoxKind kind, std::size_t size, std::string_view text);
[[nodiscard]] std::string_view boxText(lua_State* lua, int index, std::size_t size);

template <class Box>
[[nodiscard]] Box* asUserdata(lua_State* lua, int index) {
    return static_cast<Box*>(boxAt(lua, index, Box::boxKind));
}

template <class Box>
void pushUserdata(lua_State* lua, const Box& box, std::string_view text = {}) {
    new (pushBox(lua, Box::boxKind, sizeof(Box), text)) Box(box);
}

template <class Box>
[[nodiscard]] std::string_view textOf(lua_State* lua, int index) {
    return boxText(lua, index, sizeof(Box));
}

/// A method, or a field that is read with the box and the name as arguments, and written with the value as the third.
struct Member {
    const char* name;
    Function method = nullptr;
    Function get = nullptr;
    Function set = nullptr;
};

struct BoxClass {
    BoxKind kind;
    const char* name;
    std::span<const Member> members{}; ///< They must outlive the Lua state.
    Function getOther = nullptr;       ///< For a key that names no member. Without these that is an error.
    Function setOther = nullptr;
};

/// `box` must outlive the Lua state.
void defineClass(lua_State* lua, const BoxClass& box, std::initializer_list<NamedFunction> metamethods);
/// Raises an error about the key at index 2, with the nearest of the names that it could have been.
[[noreturn]] void raiseNoMember(lua_State* lua, const BoxClass& box, std::string_view owner,
                                std::vector<std::string_view> otherNames = {});

[[nodiscard]] const BoxClass& vectorClass();
[[nodiscard]] const BoxClass& objectClass();
[[nodiscard]] const BoxClass& componentClass();

} // namespace fw::lua
