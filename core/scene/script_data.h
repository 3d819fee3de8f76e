#pragma once

#include <framewalk/result.h>
#include <framewalk/scene.h>

// The parts of a Script component in a scene.

namespace fw {

inline constexpr std::string_view scriptType = "Script";
inline constexpr std::size_t scriptFileBytes = std::size_t{16} << 20U;

/// Each is null for another type of component, and for a script that has none.
[[nodiscard]] const std::string* inlineSourceOf(const ComponentData& component);
[[nodiscard]] const FilePath* scriptFileOf(const ComponentData& component);
/// `property` is `properties` or `aliases`. Empty if there are none.
[[nodiscard]] const Fields& scriptFieldsOf(const ComponentData& component, std::string_view property);
void setScriptField(ComponentData& component, std::string_view property, std::string_view name, Value value);

/// A vector, or a list of three numbers as one.
[[nodiscard]] std::optional<DVec3> vectorIn(const Value& value);

/// Converts `given` to the type of the default `declared`: a text can name an object or a prefab or be a colour, and a
/// list of three numbers is a vector, or the reverse. The items of a list are converted to the type of `item`, or else
/// of the default's first. The error says what was expected, without naming the property.
[[nodiscard]] Result<Value> asDeclared(const Value& declared, const Value& given, const Value& item = {});

/// Identifies a script whose code is written in the scene. Its `name` stands in for a file name in errors and records.
struct InlineScript {
    std::string prefab; ///< Empty unless the object was spawned.
    ObjectId object;    ///< In the scene or the prefab. Empty for the prefab's root.
    int component = 0;
    std::string scene{}; ///< From the project's folder. Empty for the scene with which the run began.

    /// For a component of the object with that id in a running world.
    [[nodiscard]] static InlineScript of(std::string_view runningId, int component);
    /// Nothing for the name of a file.
    [[nodiscard]] static std::optional<InlineScript> fromName(std::string_view name);
    /// `door[0]`; `Coin#[0]` for a spawned root; `Coin#/glow[0]`; `scenes/two.json::door[0]` in a later scene.
    [[nodiscard]] std::string name() const;

    bool operator==(const InlineScript&) const = default;
};

} // namespace fw
