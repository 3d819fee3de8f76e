#pragma once

#include "editor/panels/inspector/inspector_panel.h"

class QMenu;

namespace fw {

/// The context menu of a value in a run: who changed it, its plot, and the same for each value inside it.
void fillValueMenu(QMenu& menu, const InspectorContext& context, const ValueAddress& value);

} // namespace fw
