#pragma once

#include "editor/panels/viewport/viewport_context.h"

namespace fw {

/// Puts the viewport and its toolbar in the middle of the window, and its commands in the View menu.
void installViewport(const ViewportContext& context);

} // namespace fw
