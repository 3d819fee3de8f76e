#pragma once

#include "core/components/hitbox.h"
#include "serialization/import/gamemaker_project.h"

namespace fw {

/// The bounding box of a sprite's mask, for an instance with that scale. A nine-slice's borders keep their size.
[[nodiscard]] Hitbox hitboxOfMask(const GameMakerSprite& sprite, DVec2 scale);

} // namespace fw
