#pragma once

#include <framewalk/result.h>
#include <framewalk/value.h>

struct lua_State;

namespace fw {

/// What a script declares at its top level.
struct ScriptInfo {
    /// With their defaults, in the order written. Each is a `double`, `bool`, `std::string`, `DVec3`, `ObjectRef`
    /// or `PrefabRef`.
    Fields properties{};
    CallbackSet callbacks{};
    std::vector<Diagnostic> warnings{}; ///< Such as a function whose name is nearly a callback's.
    bool complete = true;               ///< False if its top level needs what only a run can give it.
};

/// Runs the top level on its own, without a world; `SharedScripts` runs a scene's together. Diagnostics carry `name` as
/// their file, and the script's line.
[[nodiscard]] Result<ScriptInfo> describeScript(std::string_view source, const std::string& name);

namespace lua {

struct Fault;

/// Describes a script whose top level has run, and whose globals are on top of the stack.
[[nodiscard]] Result<ScriptInfo> describeGlobals(lua_State* lua, std::string_view source, const std::string& name);
/// The error of the script `name`, whose top level failed in its own lines or in a function of another script.
[[nodiscard]] Diagnostic diagnosticOf(const Fault& fault, const std::string& name);

} // namespace lua
} // namespace fw
