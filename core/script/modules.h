#pragma once

#include "core/script/fault.h"
#include "core/script/module_files.h"

#include <map>

struct lua_State;

namespace fw::lua {

class Sandbox;

/// The modules of one sandbox. Each runs once, with globals and steps of its own and without the world, so that it
/// comes to the same whoever requires it first.
class Modules {
public:
    struct Module {
        std::string name;
        /// In Lua's registry: a table with its `exports`, its `globals` and, for the debugger, a mirror of its
        /// `locals`.
        int state = 0;
        std::optional<Fault> fault{}; ///< Every `require` of it raises this again.
    };
    using ByFile = std::map<std::string, Module>; ///< By the path that the scene would write.

    Modules(Sandbox& sandbox, std::optional<ModuleFiles> files) : sandbox_(sandbox), files_(std::move(files)) {}

    /// Pushes what the module has returned, or raises a Lua error.
    int require(lua_State* lua, std::string_view name);

    [[nodiscard]] bool isLoading() const { return !loading_.empty(); }
    [[nodiscard]] bool lackedFiles() const { return lackedFiles_; } ///< A `require` has failed for want of them.
    [[nodiscard]] const ByFile& byFile() const { return byFile_; }

    // For the debugger. Neither runs a script.

    /// By name, the `exports`, `locals` and `globals` of each, without their functions and without other modules.
    [[nodiscard]] Fields show(lua_State* lua) const;
    /// Pushes the `state` of the module with that name. False, with nothing pushed, if none has run.
    [[nodiscard]] bool pushState(lua_State* lua, std::string_view name) const;

private:
    Module& load(lua_State* lua, std::string_view name, const std::string& path);
    [[nodiscard]] bool run(lua_State* lua, Module& module, const std::string& text, const std::string& file);
    void refuseCycle(lua_State* lua, const Module& module) const;
    [[nodiscard]] Value showPart(lua_State* lua, const char* part) const;
    [[nodiscard]] bool isExported(lua_State* lua, int index) const;

    Sandbox& sandbox_;
    std::optional<ModuleFiles> files_;
    ByFile byFile_;
    std::map<std::string, Module*> byPath_; ///< From the project's folder.
    std::vector<const Module*> loading_;    ///< The outermost first.
    bool lackedFiles_ = false;
};

} // namespace fw::lua
