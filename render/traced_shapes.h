#pragma once

#include "render/appearance.h"

// The components that only a trace has: Sprite, Tiles and Outline. Their values may be anything, so what makes no sense
// is left out.

namespace fw::gfx {

[[nodiscard]] bool isTracedShape(std::string_view componentType);
/// Adds nothing for one that is not visible. A sprite whose texture cannot be read gives its bounds.
void addTracedShape(Appearance& appearance, const ComponentData& component, Shapes& shapes);

} // namespace fw::gfx
