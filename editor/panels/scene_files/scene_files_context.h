#pragma once

#include "editor/model/document/folding.h"
#include "editor/model/document/scene_document.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/commands.h"
#include "editor/shell/file_openers.h"
#include "editor/shell/notices.h"
#include "editor/shell/unsaved_work.h"
#include "editor/widgets/theme.h"

class QSettings;
class QWidget;

namespace fw {

struct SceneFilesContext {
    QWidget& window;
    QSettings& settings;
    SceneDocument& document;
    Selection& selection;
    Folding& folding;
    PlaySession& session;
    const Theme& theme;
    Commands& commands;
    Notices& notices;
    FileOpeners& openers;
    UnsavedWork& unsavedWork;
    /// Shows another window, which opens `file` unless that is empty.
    std::function<QWidget&(const std::filesystem::path& file)> openWindow;
};

} // namespace fw
