#pragma once

#include "render/appearance.h"

// The components that only a trace has: Sprite, Tiles and Outline. Their values may be anything, so what makes no sense
// is left out.

namespace fw::gfx {

/// `fallback` also if it is of another type.
template <class Type>
[[nodiscard]] Type propertyOr(const ComponentData& component, std::string_view name, Type fallback) {
    const Value* value = findField(component.properties, name);
    const Type* held = value != nullptr ? value->as<Type>() : nullptr;
    return held != nullptr ? *held : fallback;
}

[[nodiscard]] bool isTracedShape(std::string_view componentType);
/// Adds nothing for one that is not visible. A sprite whose texture cannot be read gives its bounds.
void addTracedShape(Appearance& appearance, const ComponentData& component, Shapes& shapes);

} // namespace fw::gfx
