#include "editor/window/services.h"

#include "editor/window/preferences.h"

#include <QMainWindow>

namespace fw {

Services::Services(QMainWindow& mainWindow, const Registry& registry, QSettings& userSettings)
    : window(mainWindow), settings(userSettings), document(registry), theme(preferredTheme(settings)),
      notices(*window.statusBar(), docks, theme), unsavedWork(window, document),
      exportPrompt(window, document, session, settings, notices),
      recordMenu(window, document, session, navigator, docks) {
    QObject::connect(&document, &SceneDocument::aboutToBeReplaced, &notices, &Notices::clear);
    QObject::connect(&document, &SceneDocument::replaced, &folding, [this] { folding.replace({}); });
    QObject::connect(&navigator, &Navigator::noticed, &notices, &Notices::showStatus);
}

} // namespace fw
