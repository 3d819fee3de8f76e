#pragma once

namespace fw {

struct Services;

/// The switch of layouts in the toolbar, View > Panels, and the layouts' following of runs and opened scenes.
void installLayoutCommands(Services& services);

} // namespace fw
