#pragma once

namespace fw {

class Workspace;

void installTimeline(Workspace& workspace);

} // namespace fw
