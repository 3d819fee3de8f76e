#include "editor/shell/workspace.h"

#include "editor/model/base/preference_keys.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/action_marks.h"
#include "editor/shell/dialogs.h"
#include "editor/shell/dock_layout.h"
#include "editor/widgets/notice_bar.h"
#include "editor/widgets/theme.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QPointer>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>
#include <QVBoxLayout>

namespace fw {

Workspace::Workspace(QMainWindow& window, const Registry& registry, QSettings& settings)
    : window_(window), registry_(registry), settings_(settings), document_(registry),
      theme_(std::make_unique<Theme>(settings.value(preference::theme).toString() == "light" ? ThemeKind::Light
                                                                                             : ThemeKind::Dark)),
      session_(std::make_unique<PlaySession>(document_, registry)), dockLayout_(std::make_unique<DockLayout>(window)),
      toolBar_(window.addToolBar(tr("Toolbar"))), centre_(new QWidget), banners_(new QVBoxLayout),
      notice_(new NoticeBar(*theme_, "warning", &ThemeColors::warning)) {
    const std::array titles{tr("&File"), tr("&Edit"), tr("&Add"), tr("&Object"), tr("&Play"), tr("&View"), tr("&Help")};
    for (std::size_t index = 0; index < menus_.size(); ++index) {
        menus_.at(index) = window.menuBar()->addMenu(titles.at(index));
        menus_.at(index)->setToolTipsVisible(true);
    }
    toolBar_->setObjectName("toolBar");
    toolBar_->setMovable(false);
    toolBar_->setIconSize({18, 18});
    window.statusBar();

    auto* column = new QVBoxLayout(centre_);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(banners_);
    window.setCentralWidget(centre_);
    notice_->setObjectName("notice");
    addBanner(notice_);
    connect(&document_, &SceneDocument::aboutToBeReplaced, notice_, &QWidget::hide);
    connect(&document_, &SceneDocument::aboutToBeReplaced, window.statusBar(), &QStatusBar::clearMessage);

    connect(&document_, &SceneDocument::replaced, &folding_, [this] { folding_.replace({}); });
}

Workspace::~Workspace() = default;

QDockWidget* Workspace::addDock(const QString& name, const QString& title, QWidget* panel, DockPlace place,
                                bool shown) {
    auto* dock = new QDockWidget(title, &window_);
    dock->setObjectName(name);
    dock->setWidget(panel);
    if (panel->accessibleName().isEmpty()) {
        panel->setAccessibleName(title);
    }
    dockLayout_->add(*dock, place, shown);
    return dock;
}

void Workspace::showDock(const QString& name) {
    if (auto* dock = window_.findChild<QDockWidget*>(name)) {
        dock->show();
        dock->raise();
    }
}

void Workspace::setCentralWidget(QWidget* widget) {
    static_cast<QVBoxLayout*>(centre_->layout())->addWidget(widget, 1);
}

void Workspace::addBanner(QWidget* banner) {
    banners_->addWidget(banner);
}

QAction* Workspace::addAction(Menu which, const QString& name, const QString& text, const QKeySequence& shortcut,
                              std::function<void()> run) {
    return addAction(menu(which), name, text, shortcut, std::move(run));
}

QAction* Workspace::addAction(QMenu& menu, const QString& name, const QString& text, const QKeySequence& shortcut,
                              std::function<void()> run) {
    auto* added = new QAction(text, &window_);
    added->setObjectName(name);
    added->setShortcut(shortcut);
    menu.addAction(added);
    if (run) {
        connect(added, &QAction::triggered, this, [run = std::move(run)] { run(); });
    }
    return added;
}

QAction* Workspace::action(const QString& name) const {
    return window_.findChild<QAction*>(name);
}

void Workspace::showObjectMenu(QPoint globalPosition) {
    auto* popup = new QMenu(&window_);
    popup->setObjectName("objectContextMenu");
    popup->setAttribute(Qt::WA_DeleteOnClose);
    if (QAction* add = action(selection().empty() ? "addHere" : "addChild")) {
        popup->addAction(add);
    }
    popup->addSeparator();
    for (const char* name : {"cut", "copy", "paste", "pasteAsChild", "duplicate", "delete"}) {
        if (QAction* edit = action(name)) {
            popup->addAction(edit);
        }
    }
    popup->addSeparator();
    popup->addActions(menu(Menu::Object).actions());
    // What does not apply would only make it long.
    for (QAction* listed : popup->actions()) {
        if (!listed->isEnabled()) {
            popup->removeAction(listed);
        }
    }
    popup->popup(globalPosition);
}

void Workspace::showStatus(const QString& text) {
    constexpr int shownMilliseconds = 10'000;
    window_.statusBar()->showMessage(text, shownMilliseconds);
}

void Workspace::explainDisabled(const QAction& action) {
    const bool waits = action.property(editingMark).toBool() && session_->isActive();
    showStatus(waits ? tr("That would edit the scene. Stop the run first, with Shift+F5.")
                     : tr("That command is not available now."));
}

void Workspace::showNotice(const QString& text, const QString& details) {
    notice_->present(text, details);
}

void Workspace::withdrawNotice(const QString& text) {
    notice_->withdraw(text);
}

bool Workspace::report(const Result<void>& result) {
    if (!result) {
        showStatus(QString::fromStdString(result.error().text()));
    }
    return static_cast<bool>(result);
}

void Workspace::showError(const QString& title, const Diagnostic& error) {
    ask(window_,
        {.title = title, .text = title + ".\n\n" + QString::fromStdString(error.text()), .answers = {tr("OK")}});
}

void Workspace::runWithProgress(const QString& text, const std::function<void()>& work) {
    waitWithProgress(window_, text, work);
}

void Workspace::addOpener(FileOpener opener) {
    openers_.insert(openers_.begin(), std::move(opener));
}

bool Workspace::openFile(const std::filesystem::path& path) {
    const auto opener = std::find_if(openers_.begin(), openers_.end(),
                                     [&](const FileOpener& candidate) { return candidate.accepts(path); });
    if (opener == openers_.end() || !opener->open(path)) {
        return false;
    }
    emit fileOpened(path);
    return true;
}

void Workspace::commitTyping() {
    if (const QPointer<QWidget> focused = window_.focusWidget(); focused && focused->hasFocus()) {
        focused->clearFocus();
        if (focused && focused->isVisible()) {
            focused->setFocus();
        }
    }
    document_.commitGesture();
}

bool Workspace::mayDiscardDocument() {
    commitTyping();
    return std::all_of(discardGuards_.rbegin(), discardGuards_.rend(), [](const auto& guard) { return guard(); });
}

void Workspace::addDiscardGuard(std::function<bool()> guard) {
    discardGuards_.push_back(std::move(guard));
}

void Workspace::revealProperty(const PropertyPlace& place) {
    document_.setScope(place.prefab);
    selection().select(place.object);
    emit propertyRevealed(place);
}

} // namespace fw
