#pragma once

#include "editor/panels/tree/tree_context.h"

namespace fw {

/// Fills the Add menu: shapes, cameras and lights while editing, and spawns while a run is shown.
void installAddMenu(const TreeContext& context);

} // namespace fw
