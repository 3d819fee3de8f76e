#pragma once

#include "editor/panels/viewport/scenery.h"
#include "render/renderer.h"

namespace fw::gfx {

/// The viewport's picture, less what follows the pointer. The grid is drawn around `focus`.
[[nodiscard]] Result<QImage> drawScenery(Renderer& renderer, const Scenery& scenery, const std::vector<Shot>& shots,
                                         Vec3 focus, const Canvas& canvas);

} // namespace fw::gfx
