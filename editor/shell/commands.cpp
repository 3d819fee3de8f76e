#include "editor/shell/commands.h"

#include "editor/model/document/selection.h"
#include "editor/model/session/play_session.h"
#include "editor/widgets/theme.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>

namespace fw {

Commands::Commands(QMainWindow& window, const Selection& selection, const Theme& theme)
    : window_(window), selection_(selection), theme_(theme), toolBar_(window.addToolBar(QObject::tr("Toolbar"))) {
    const std::array titles{"&File", "&Edit", "&Add", "&Object", "&Play", "&View", "&Help"};
    for (std::size_t index = 0; index < menus_.size(); ++index) {
        menus_.at(index) = window.menuBar()->addMenu(QObject::tr(titles.at(index)));
        menus_.at(index)->setToolTipsVisible(true);
    }
    toolBar_->setObjectName("toolBar");
    toolBar_->setMovable(false);
    toolBar_->setIconSize({18, 18});
}

QAction* Commands::add(Menu which, const MenuCommand& command, const std::function<void()>& run) {
    return add(menu(which), command, run);
}

QAction* Commands::add(QMenu& menu, const MenuCommand& command, const std::function<void()>& run) {
    auto* added = new QAction(command.icon.isEmpty() ? QIcon() : theme_.icon(command.icon), command.text, &window_);
    added->setObjectName(command.name);
    added->setShortcut(command.shortcut);
    menu.addAction(added);
    if (run) {
        QObject::connect(added, &QAction::triggered, added, run);
    }
    return added;
}

QAction* Commands::find(const QString& name) const {
    return window_.findChild<QAction*>(name);
}

void Commands::showObjectMenu(QPoint globalPosition) {
    auto* popup = new QMenu(&window_);
    popup->setObjectName("objectContextMenu");
    popup->setAttribute(Qt::WA_DeleteOnClose);
    if (QAction* addMenu = find(selection_.empty() ? "addHere" : "addChild")) {
        popup->addAction(addMenu);
    }
    popup->addSeparator();
    for (const char* name : {"cut", "copy", "paste", "pasteAsChild", "duplicate", "delete"}) {
        if (QAction* edit = find(name)) {
            popup->addAction(edit);
        }
    }
    popup->addSeparator();
    popup->addActions(menu(Menu::Object).actions());
    // Disabled commands would only make the menu long.
    for (QAction* listed : popup->actions()) {
        if (!listed->isEnabled()) {
            popup->removeAction(listed);
        }
    }
    popup->popup(globalPosition);
}

void requireScene(QAction* action, const PlaySession& session) {
    QObject::connect(&session, &PlaySession::modeChanged, action,
                     [action, &session] { action->setEnabled(!session.isTrace()); });
}

} // namespace fw
