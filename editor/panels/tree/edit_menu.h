#pragma once

#include "editor/panels/tree/tree_context.h"

namespace fw {

class TreePanel;

/// The commands on the selection, in the Edit and Object menus. Their keys work in the tree and in the viewport.
void installEditMenu(const TreeContext& context, TreePanel& panel);

} // namespace fw
