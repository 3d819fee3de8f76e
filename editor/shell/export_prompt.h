#pragma once

#include "serialization/output/output_check.h"

#include <QString>
#include <optional>
#include <vector>

class QSettings;
class QWidget;

namespace fw {

class Notices;
class PlaySession;
class SceneDocument;

struct FileKind {
    QString description;
    QString ending; ///< `.svg`
    OutputKind holds;
};

/// Asks where an export should go, and tells the user how it went.
class ExportPrompt {
public:
    ExportPrompt(QWidget& window, const SceneDocument& document, const PlaySession& session, QSettings& settings,
                 Notices& notices)
        : window_(window), document_(document), session_(session), settings_(settings), notices_(notices) {}

    /// Suggests the scene's name with `tag` and the first kind's ending. A name typed without an ending gets that of
    /// the kind chosen. None if the user cancels, or is told that the file must not be overwritten.
    [[nodiscard]] std::optional<std::filesystem::path> askWhereToSave(const QString& title, const QString& tag,
                                                                      const std::vector<FileKind>& kinds);
    bool reportSaved(const Result<void>& result, const std::filesystem::path& path); ///< True if it went well.

private:
    QWidget& window_;
    const SceneDocument& document_;
    const PlaySession& session_;
    QSettings& settings_;
    Notices& notices_;
};

} // namespace fw
