#pragma once

#include <framewalk/property.h>
#include <framewalk/scene.h>

namespace fw {

/// The nth component of a type. Unlike an index, it means the same in each of several selected objects.
struct ComponentKey {
    std::string type{}; ///< Empty for no component.
    int occurrence = 0;

    [[nodiscard]] static ComponentKey of(const SceneObject& object, std::size_t index);
    [[nodiscard]] int indexIn(const SceneObject& object) const; ///< -1 if it has none.
    auto operator<=>(const ComponentKey&) const = default;
};

/// Where in an object a value is kept.
struct PropertyAddress {
    ComponentKey component{}; ///< None for `name`, `enabled`, `position`, `rotation` and `scale`.
    std::string property{};
    std::string field{}; ///< One of a script's properties.

    /// `fallback` where the object gives none.
    [[nodiscard]] Value read(const SceneObject& object, const Value& fallback) const;
    /// An empty value leaves the property to its default.
    void write(SceneObject& object, const Value& value) const;
};

} // namespace fw
