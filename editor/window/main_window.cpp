#include "editor/window/main_window.h"

#include "editor/model/base/qt_text.h"
#include "editor/panels/tree/tree_panel.h"
#include "editor/shell/commands.h"
#include "editor/window/panels.h"
#include "editor/window/services.h"
#include "editor/window/window_commands.h"
#include "serialization/project/project_file.h"

#include <QAction>
#include <QApplication>
#include <QCloseEvent>
#include <QMimeData>
#include <QTimer>
#include <QUrl>

namespace fw {
namespace {

/// What is dragged within the editor and misses its target is opened only if it is a scene.
std::vector<std::filesystem::path> filesToOpen(const QDropEvent& event) {
    std::vector<std::filesystem::path> files;
    for (const QUrl& url : event.mimeData()->urls()) {
        const auto file = pathOf(url.toLocalFile());
        if (!file.empty() && (event.source() == nullptr || kindOfFile(file) == ProjectFileKind::Scene)) {
            files.push_back(file);
        }
    }
    return files;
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
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* other = dynamic_cast<MainWindow*>(widget); other != nullptr && other != window) {
            window->services().project.shareMovesWith(other->services().project);
        }
    }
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
    if (!filesToOpen(*event).empty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Opening may ask questions, and the program that was dragged from waits until we return.
    QTimer::singleShot(0, this, [this, files = filesToOpen(*event)] {
        for (const auto& file : files) {
            services_->openers.open(file);
        }
    });
}

} // namespace fw
