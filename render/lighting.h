#pragma once

#include "render/render_scene.h"

namespace fw::gfx {

/// From the render scene's enabled lights, as they were in `pass` if there is one. With none, it is lit as if by day.
[[nodiscard]] Lighting lightingOf(const RenderScene& renderScene, const View& view, bool shadows,
                                  const CameraPass* pass);

} // namespace fw::gfx
