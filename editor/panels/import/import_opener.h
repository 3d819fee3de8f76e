#pragma once

#include "editor/model/document/scene_tabs.h"
#include "editor/shell/file_openers.h"
#include "editor/shell/notices.h"
#include "editor/shell/unsaved_work.h"

class QWidget;

namespace fw {

struct ImportContext {
    QWidget& window;
    SceneTabs& tabs;
    Notices& notices;
    FileOpeners& openers;
    UnsavedWork& unsavedWork;
};

/// Lets File > Open, a drop and the command line take other tools' scenes and projects. The result has no file yet,
/// so saving never touches the source.
void installImport(const ImportContext& context);

} // namespace fw
