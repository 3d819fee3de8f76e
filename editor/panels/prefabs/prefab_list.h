#pragma once

class QWidget;

namespace fw {

class ScriptLibrary;
class Workspace;

/// The document's prefabs, to be dragged out, opened and renamed.
[[nodiscard]] QWidget* makePrefabList(Workspace& workspace, ScriptLibrary& scripts);

} // namespace fw
