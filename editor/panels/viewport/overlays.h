#pragma once

#include "editor/panels/viewport/scenery.h"

namespace fw::gfx {

/// Adds colliders, hitboxes, frustums, the room and put-backs as the options say. In the free view, a selected object
/// shows all that it has, and one without a mesh its colliders and its hitbox.
void addOverlays(ListBuilder& builder, const Scenery& scenery);

} // namespace fw::gfx
