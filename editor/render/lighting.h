#pragma once

#include "editor/render/picture.h"

namespace fw::gfx {

/// From the picture's enabled lights. With none, it is lit as if by day.
[[nodiscard]] Lighting lightingOf(const Picture& picture, const View& view, bool shadows);

} // namespace fw::gfx
