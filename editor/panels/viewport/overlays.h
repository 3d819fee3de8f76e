#pragma once

#include "editor/panels/viewport/draw_context.h"

namespace fw::gfx {

/// Adds colliders, hitboxes, frustums, the room and put-backs as the options say. In the free view, a selected object
/// shows all that it has, and one without a mesh its colliders and its hitbox.
void addOverlays(ListBuilder& builder, const DrawContext& drawContext);

} // namespace fw::gfx
