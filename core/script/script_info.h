#pragma once

#include "core/script/module_files.h"

struct lua_State;

namespace fw {

/// What a script declares at its top level.
struct ScriptInfo {
    /// With their defaults, in the order written. Each is a `double`, `bool`, `std::string`, `DVec3`, `Color`,
    /// `ObjectRef` or `PrefabRef`, or a `ValueList` of one of those.
    ///
    /// A scene's value may have another form: a `Color` is a text there, and a list of three numbers is a `DVec3`.
    /// `convert` gives the default's form. In `self` a colour is its text, and a list is a table of the component's
    /// own.
    Fields properties{};
    CallbackSet callbacks{};
    std::vector<Diagnostic> warnings{}; ///< Such as a function whose name is nearly a callback's.
    bool complete = true;               ///< False if its top level needs what only a run can give it.
    Fields listItems{}; ///< For each list, even an empty one, the value that a new item gets. That tells their type.
    std::vector<FilePath> modules{}; ///< Those that have run for it, or in `SharedScripts` for an earlier script.

    /// `given` in the form of that property's default. The error names the property, and the nearest if there is none.
    [[nodiscard]] Result<Value> convert(std::string_view name, const Value& given) const;
};

/// Runs the top level on its own, without a world; `SharedScripts` runs a scene's together. Diagnostics carry `name` as
/// their file, and the script's line; an error in a module has that module's. Without `modules`, one that calls
/// `require` there is not `complete`.
[[nodiscard]] Result<ScriptInfo> describeScript(std::string_view source, const std::string& name,
                                                const std::optional<ModuleFiles>& modules = std::nullopt);

/// Only compiles it.
[[nodiscard]] Result<void> checkScriptSyntax(std::string_view source, const std::string& name);

namespace lua {

class Sandbox;

/// Describes a script whose top level has run, and whose globals are on top of the stack.
[[nodiscard]] Result<ScriptInfo> describeGlobals(lua_State* lua, std::string_view source, const std::string& name);
/// Takes the error of the script `name`, whose top level has just failed. One in a module has that file and its line.
[[nodiscard]] Diagnostic takeDiagnostic(Sandbox& sandbox, const std::string& name);

} // namespace lua
} // namespace fw
