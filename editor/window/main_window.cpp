#include "editor/window/main_window.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/tree/tree_panel.h"
#include "editor/shell/commands.h"
#include "editor/window/panels.h"
#include "editor/window/services.h"
#include "editor/window/window_commands.h"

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

ServicesOwner::ServicesOwner() = default;
ServicesOwner::~ServicesOwner() = default;

MainWindow::MainWindow(const Registry& registry, QSettings& settings) {
    services_ = std::make_unique<Services>(*this, registry, settings);
    setAcceptDrops(true);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks | GroupedDragging);
    installPanels(*services_);
    services_->docks.restore(settings);
    connect(&services_->document, &SceneDocument::fileStateChanged, this, &MainWindow::updateTitle);
    updateTitle();
    services_->docks.find(treeDockName)->widget()->setFocus();
}

MainWindow::~MainWindow() {
    services_->document.cancelGesture();
    hide();
}

MainWindow& MainWindow::open(const Registry& registry, QSettings& settings) {
    auto* window = new MainWindow(registry, settings);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return *window;
}

void MainWindow::updateTitle() {
    const SceneDocument& document = services_->document;
    QString name = document.name();
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – Framewalk");
    setWindowModified(document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(services_->unsavedWork.mayCloseWindow());
    if (event->isAccepted()) {
        services_->docks.save(services_->settings);
        emit services_->unsavedWork.closing();
    }
}

/// The shortcut of a disabled command arrives here as a plain key.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    for (const QAction* action : findChildren<QAction*>()) {
        if (!action->isEnabled() && action->property(editingMark).toBool() &&
            action->shortcut() == QKeySequence(event->keyCombination())) {
            explainDisabled(*services_, *action);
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
    QTimer::singleShot(0, this,
                       [this, path = pathOf(droppedFile(*event->mimeData()))] { services_->openers.open(path); });
}

} // namespace fw
