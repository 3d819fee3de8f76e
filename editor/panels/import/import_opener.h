#pragma once

namespace fw {

class Workspace;

/// Lets File > Open, a drop and the command line take other tools' scenes and projects. The result has no file yet,
/// so saving never touches the source.
void installImport(Workspace& workspace);

} // namespace fw
