#pragma once

#include <framewalk/result.h>
#include <framewalk/value.h>

namespace fw {

inline constexpr std::size_t scriptFileBytes = std::size_t{16} << 20U;

/// What a script declares at its top level.
struct ScriptInfo {
    /// With their defaults, in the order written. Each is a `double`, `bool`, `std::string`, `DVec3`, `ObjectRef`
    /// or `PrefabRef`.
    Fields properties;
    CallbackSet callbacks;
    std::vector<Diagnostic> warnings; ///< Such as a function whose name is nearly a callback's.
};

/// Runs the top level in the sandbox, without a world, for half a second at most. Diagnostics carry `name` as their
/// file, and the script's line.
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

} // namespace fw
