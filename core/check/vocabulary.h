#pragma once

#include <framewalk/registry.h>

// The names that a scene file may use. Its reader, the checks and the schema share them.

namespace fw {

using NameList = std::span<const std::string_view>;

/// A part of a file that is a JSON object with fixed fields.
enum class FilePart : std::uint8_t { Scene, Settings, Room, Object, Override, Conditions, Acceptance };

[[nodiscard]] NameList fieldsOf(FilePart part);
/// Its properties, `type`, `id` and `disabled`.
[[nodiscard]] std::vector<std::string_view> fieldsOf(const ComponentType& type);
/// Those of a rule with that action.
[[nodiscard]] std::vector<std::string_view> fieldsOf(ActionKind kind);
/// In the order in which they are written.
[[nodiscard]] NameList argumentsOf(ActionKind kind);

[[nodiscard]] bool isListed(NameList names, std::string_view name);
/// `"a", "b" or "c"`
[[nodiscard]] std::string alternativesText(NameList names);

/// Text editors look for the JSON Schema under this name. It is kept like an unknown field, without a warning.
inline constexpr std::string_view schemaField = "$schema";

[[nodiscard]] std::string unknownFieldText(std::string_view name, NameList known);
[[nodiscard]] std::string unknownTypeText(std::string_view name, const Registry& registry);

/// Why this cannot be an object's id or a prefab's name; empty if it can.
[[nodiscard]] std::string_view idFault(std::string_view id);

struct ComponentClash {
    std::size_t index;
    std::string message;
};
/// The components that repeat an earlier one's id, or a type of which an object has at most one.
[[nodiscard]] std::vector<ComponentClash> findClashes(const std::vector<ComponentData>& components,
                                                      const Registry& registry);

/// What a message is about. Members that do not apply are empty or -1.
struct Subject {
    std::string_view prefab{};
    std::string_view object{};
    std::string_view component{};
    int rule = -1;

    /// As in `prefab "Coin", object "glow", Rules, rule 2: `, or nothing.
    [[nodiscard]] std::string prefix() const;
};

} // namespace fw
