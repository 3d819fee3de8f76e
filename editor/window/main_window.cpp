#include "editor/window/main_window.h"

#include "editor/panels/tree/tree_panel.h"
#include "editor/shell/action_marks.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/dock_layout.h"
#include "editor/shell/dock_tabs.h"
#include "editor/window/panels.h"

#include <QAction>
#include <QCloseEvent>
#include <QMimeData>
#include <QTimer>
#include <QUrl>

namespace fw {
namespace {

QString droppedFile(const QMimeData& data) {
    const QList<QUrl> urls = data.urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

} // namespace

WorkspaceOwner::WorkspaceOwner() = default;
WorkspaceOwner::~WorkspaceOwner() = default;

MainWindow::MainWindow(const Registry& registry, QSettings& settings) {
    workspace_ = std::make_unique<Workspace>(*this, registry, settings);
    setAcceptDrops(true);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks | GroupedDragging);
    installPanels(*workspace_);
    workspace_->dockLayout().restore(settings);
    new DockTabs(*this, workspace_->dockLayout().docks());
    connect(&workspace_->document(), &SceneDocument::fileStateChanged, this, &MainWindow::updateTitle);
    updateTitle();
    findChild<TreePanel*>()->setFocus();
}

MainWindow::~MainWindow() {
    workspace_->document().cancelGesture();
    hide();
}

MainWindow& MainWindow::open(const Registry& registry, QSettings& settings) {
    auto* window = new MainWindow(registry, settings);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return *window;
}

void MainWindow::updateTitle() {
    const SceneDocument& document = workspace_->document();
    QString name = document.name();
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – Framewalk");
    setWindowModified(document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(workspace_->mayDiscardDocument());
    if (event->isAccepted()) {
        workspace_->dockLayout().save(workspace_->settings());
        emit workspace_->closing();
    }
}

/// The shortcut of a disabled command arrives here as a plain key.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    for (const QAction* action : findChildren<QAction*>()) {
        if (!action->isEnabled() && action->property(editingMark).toBool() &&
            action->shortcut() == QKeySequence(event->keyCombination())) {
            workspace_->explainDisabled(*action);
        }
    }
    QMainWindow::keyPressEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Opening may ask questions, and the program that was dragged from waits until we return.
    QTimer::singleShot(0, this, [this, path = pathOf(droppedFile(*event->mimeData()))] { workspace_->openFile(path); });
}

} // namespace fw
