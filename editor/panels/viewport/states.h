#pragma once

#include "editor/panels/viewport/draw_context.h"

namespace fw::gfx {

/// Adds every renderable as the free view shows it: solid, or as a ghost if it is off or culled by every camera.
void addRenderables(ListBuilder& builder, const DrawContext& drawContext);

/// Adds what tells the states apart, and the selection's outline.
void addStateMarks(ListBuilder& builder, const DrawContext& drawContext);

} // namespace fw::gfx
