#pragma once

#include "render/picture.h"

namespace fw::gfx {

/// From the picture's enabled lights, as they were in `pass` if there is one. With none, it is lit as if by day.
[[nodiscard]] Lighting lightingOf(const Picture& picture, const View& view, bool shadows, const CameraPass* pass);

} // namespace fw::gfx
