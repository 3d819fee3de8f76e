#pragma once

#include "editor/panels/viewport/draw_context.h"
#include "render/renderer.h"

namespace fw::gfx {

/// The viewport's image, without what follows the pointer. The grid is drawn around `focus`.
[[nodiscard]] Result<QImage> drawViewport(Renderer& renderer, const DrawContext& drawContext,
                                          const std::vector<CameraView>& cameraViews, Vec3 focus, const Canvas& canvas);

} // namespace fw::gfx
