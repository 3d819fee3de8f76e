#pragma once

namespace fw {

class TreePanel;
class Workspace;

/// The commands on the selection, in the Edit and Object menus. Their keys work in the tree and in the viewport.
void installEditMenu(Workspace& workspace, TreePanel& panel);

} // namespace fw
