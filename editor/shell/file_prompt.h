#pragma once

#include "serialization/output/output_check.h"

#include <QString>
#include <filesystem>
#include <vector>

namespace fw {

class Workspace;

struct FileKind {
    QString description;
    QString ending; ///< `.svg`
    OutputKind holds;
};

/// Suggests the scene's name with `tag` and the first kind's ending. A name typed without an ending gets that of the
/// kind chosen. None if the user cancels, or is told that the file must not be overwritten.
[[nodiscard]] std::optional<std::filesystem::path>
askWhereToSave(Workspace& workspace, const QString& title, const QString& tag, const std::vector<FileKind>& kinds);
/// Tells the user how it went. True if it went well.
bool reportSaved(Workspace& workspace, const Result<void>& result, const std::filesystem::path& path);

} // namespace fw
