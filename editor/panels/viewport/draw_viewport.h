#pragma once

#include "editor/panels/viewport/draw_context.h"
#include "render/renderer.h"

namespace fw::gfx {

/// The viewport's image, without what follows the pointer. The grid is drawn around `focus`.
[[nodiscard]] Result<QImage> drawViewport(Renderer& renderer, const DrawContext& drawContext,
                                          const std::vector<CameraView>& cameraViews, Vec3 focus, const Canvas& canvas);

// Its steps, in states.cpp and overlays.cpp.

/// Adds every renderable as the free view shows it: solid, or as a ghost if it is off or culled by every camera.
void addRenderables(ListBuilder& builder, const DrawContext& drawContext);

/// Adds what tells the states apart, the selection's outline, and where live edits will put objects.
void addStateMarks(ListBuilder& builder, const DrawContext& drawContext);

/// Adds colliders, hitboxes, frustums, the room and put-backs as the options say. In the free view, a selected object
/// shows all that it has, and one without a mesh its colliders and its hitbox.
void addOverlays(ListBuilder& builder, const DrawContext& drawContext);

} // namespace fw::gfx
