#pragma once

#include "editor/panels/inspector/inspector_panel.h"
#include "editor/widgets/search_popup.h"
#include "serialization/project/project_file.h"

class QDropEvent;

// How the inspector offers the project's files. Files are given by their full paths.

namespace fw {

/// Those that `accepts`, and whose path has the typed text. Each entry's key is the file.
[[nodiscard]] std::vector<SearchEntry>
searchProjectFiles(const InspectorContext& context, const QString& typed,
                   const std::function<bool(const std::filesystem::path&, ProjectFileKind)>& accepts);

/// Asks where to put a new script, proposing the project's `scripts` folder and the object's name, and writes `source`
/// there. None if the user cancels or it fails.
[[nodiscard]] std::optional<FilePath> askForNewScript(const InspectorContext& context, QWidget& parent,
                                                      const std::string& source);

/// Takes the drag as a copy, so that its source removes nothing.
void acceptAsCopy(QDropEvent& event);

} // namespace fw
