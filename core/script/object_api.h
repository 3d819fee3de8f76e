#pragma once

#include "core/script/script_system.h"
#include "core/script/userdata.h"
#include "core/script/values.h"

// What the files with the members of an object share. The object is their first argument.

namespace fw::lua {

/// The object, or null after a hazard. `use` completes "cannot ...".
inline Object* requireSelf(lua_State* lua, std::string_view use) {
    return enterServices(lua).require(checkObject(lua, 1), use);
}

inline void noteReadOfSelf(lua_State* lua, PlaceKind kind, std::uint64_t key = 0) {
    noteRead(lua, {.kind = kind, .object = checkObject(lua, 1).generation, .key = key});
}

/// For what the world keeps by itself. Its old value is not reported.
inline void noteVectorWrite(lua_State* lua, PlaceKind kind, int vector) {
    if (AccessWatcher* accesses = Sandbox::of(lua).accesses()) {
        accesses->write({.kind = kind, .object = checkObject(lua, 1).generation}, {}, {},
                        Sample::ofVector(checkVector(lua, vector)));
    }
}

[[nodiscard]] std::span<const Member> transformMembers();

} // namespace fw::lua
