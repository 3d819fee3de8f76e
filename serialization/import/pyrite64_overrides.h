#pragma once

#include "serialization/import/pyrite64_project.h"

namespace fw {

/// The `propOverrides` that bear on one object or component. Their keys are hashes of a path of uuids and a field's
/// name, so a field can be looked up, but a key cannot be read back.
class OverrideScope {
public:
    explicit OverrideScope(NumberReader& numbers) : numbers_(&numbers) {}

    /// Adds an object's own overrides, behind those of the instances around it.
    [[nodiscard]] OverrideScope withOwn(const JsonNode& object) const;
    /// For a prefab's child, or a component.
    [[nodiscard]] OverrideScope within(Uuid uuid) const;

    // Each gives the override, or else the member of `stored`, or else the fallback.

    [[nodiscard]] DVec4 numbers(const JsonNode& stored, std::string_view field, DVec4 fallback) const;
    [[nodiscard]] DVec3 vector(const JsonNode& stored, std::string_view field, DVec3 fallback = DVec3(0)) const;
    [[nodiscard]] double number(const JsonNode& stored, std::string_view field, double fallback = 0) const;
    [[nodiscard]] bool flag(const JsonNode& stored, std::string_view field, bool fallback = false) const;
    [[nodiscard]] std::string text(const JsonNode& stored, std::string_view field) const;
    [[nodiscard]] Uuid uuid(const JsonNode& stored, std::string_view field) const;

    /// The override as it is written, less its type.
    [[nodiscard]] std::optional<std::string_view> find(std::string_view field) const;

private:
    struct Layer {
        const JsonNode* overrides;
        std::uint64_t path;
    };

    NumberReader* numbers_;
    std::vector<Layer> layers_; ///< The outermost first.
};

} // namespace fw
