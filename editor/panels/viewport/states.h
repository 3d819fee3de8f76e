#pragma once

#include "editor/panels/viewport/scenery.h"

namespace fw::gfx {

/// Adds every figure as the free view shows it: solid, or as a ghost if it is off or culled by every camera.
void addFigures(ListBuilder& builder, const Scenery& scenery);

/// Adds what tells the states apart, and the selection's outline.
void addStateMarks(ListBuilder& builder, const Scenery& scenery);

} // namespace fw::gfx
