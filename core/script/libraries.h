#pragma once

#include <initializer_list>
#include <string_view>

struct lua_State;

namespace fw::lua {

using Function = int (*)(lua_State*);

/// Opens all that scripts may use: Lua's libraries, less what is unsafe or differs between runs, and Framewalk's.
void openLibraries(lua_State* lua);

/// Pushes what `tostring` gives, which is never an address.
std::string_view pushText(lua_State* lua, int index);

// For the files that `openLibraries` is made of.

struct NamedFunction {
    const char* name;
    Function function;
};

/// Sets functions in the global table `library`. Each can reach the one that it replaces through `original`.
void replaceFunctions(lua_State* lua, const char* library, std::initializer_list<NamedFunction> functions);
[[nodiscard]] Function original(lua_State* lua);

void openOrderedKeys(lua_State* lua);
void openTableLibrary(lua_State* lua);
void openStringLibrary(lua_State* lua);
void openVectors(lua_State* lua);
void openDeclarations(lua_State* lua);
void openObjects(lua_State* lua);
void openComponents(lua_State* lua);
void openWorld(lua_State* lua);
void openTasks(lua_State* lua);
void openModules(lua_State* lua);

} // namespace fw::lua
