#pragma once

#include <framewalk/result.h>
#include <framewalk/value.h>

struct lua_State;

namespace fw {

inline constexpr std::size_t scriptFileBytes = std::size_t{16} << 20U;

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

/// A vector, or a list of three numbers as one.
[[nodiscard]] std::optional<DVec3> vectorIn(const Value& value);

/// `given` as the kind of property that has the default `declared`: a text can name an object or a prefab, and a list
/// of three numbers is a vector. The error says what was expected, without naming the property.
[[nodiscard]] Result<Value> asDeclared(const Value& declared, const Value& given);

/// Where a scene holds a script's `source`. Its name is the `file` of that script's `Source`s.
struct InlineScript {
    std::string prefab; ///< Empty unless the object was spawned.
    ObjectId object;    ///< In the scene or the prefab. Empty for the prefab's root.
    int component = 0;

    /// For a component of the object with that id in a running world.
    [[nodiscard]] static InlineScript of(std::string_view runningId, int component);
    /// Nothing for the name of a file.
    [[nodiscard]] static std::optional<InlineScript> fromName(std::string_view name);
    /// `door[0]`; `Coin#[0]` for a spawned root; `Coin#/glow[0]`.
    [[nodiscard]] std::string name() const;

    bool operator==(const InlineScript&) const = default;
};

namespace lua {

struct Fault;

/// Describes a script whose top level has run, and whose globals are on top of the stack.
[[nodiscard]] Result<ScriptInfo> describeGlobals(lua_State* lua, std::string_view source, const std::string& name);
/// The error of the script `name`, whose top level failed in its own lines or in a function of another script.
[[nodiscard]] Diagnostic diagnosticOf(const Fault& fault, const std::string& name);

} // namespace lua
} // namespace fw
