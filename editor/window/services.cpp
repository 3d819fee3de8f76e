#include "editor/window/services.h"

#include "editor/model/document/per_tab.h"
#include "editor/model/navigation/id_following.h"
#include "editor/window/preferences.h"

#include <QMainWindow>

namespace fw {

Services::Services(QMainWindow& mainWindow, const Registry& registry, QSettings& userSettings)
    : window(mainWindow), settings(userSettings), document(registry), theme(preferredTheme(settings)),
      notices(*window.statusBar(), docks, theme), unsavedWork(window, document),
      exportPrompt(window, document, session, settings, notices),
      recordMenu(window, document, session, navigator, docks) {
    QObject::connect(&document, &SceneDocument::aboutToBeReplaced, &notices, &Notices::clear);
    using Folded = std::unordered_set<ObjectId>;
    keepPerTab<Folded>(
        document, folding, [this] { return folding.folded(); },
        [this](std::optional<Folded> kept) { folding.replace(std::move(kept).value_or(Folded())); });
    keepPerTab<Visibility::State>(
        document, visibility, [this] { return visibility.state(); },
        [this](std::optional<Visibility::State> kept) {
            visibility.replace(std::move(kept).value_or(Visibility::State()));
        });
    followIdChanges(document, folding, visibility, session, pins);
    QObject::connect(&navigator, &Navigator::noticed, &notices, &Notices::showStatus);
}

} // namespace fw
