#include "editor/panels/script/script_pane.h"

#include "editor/model/scripts/script_library.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/script/code_editor.h"
#include "editor/panels/script/script_tab.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/card.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QMainWindow>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace fw {
namespace {

class ScriptPane final : public QWidget {
public:
    ScriptPane(Workspace& workspace, ScriptLibrary& scripts) : workspace_(workspace), scripts_(scripts) {
        layOut();
        dock_ = workspace.addDock("script", tr("Script"), this, DockPlace::Top, false);
        SceneDocument& document = workspace.document();
        connect(&workspace, &Workspace::scriptRevealed, this, &ScriptPane::open);
        connect(&workspace, &Workspace::aboutToSave, this, &ScriptPane::flushAll);
        connect(&workspace.session(), &PlaySession::aboutToStart, this, &ScriptPane::flushAll);
        connect(&document, &SceneDocument::changed, this, [this] { followAll(false); });
        connect(&scripts, &ScriptLibrary::fileChanged, this, [this] { followAll(true); });
        connect(&document, &SceneDocument::aboutToBeReplaced, this, [this, &document] { lastPath_ = document.path(); });
        connect(&document, &SceneDocument::replaced, this, &ScriptPane::leaveScene);
        workspace.addDiscardGuard([this] {
            const auto all = allTabs();
            return std::all_of(all.begin(), all.end(), [this](ScriptTab* tab) { return mayClose(*tab); });
        });
    }

    [[nodiscard]] QSize sizeHint() const override { return {400, 12 * fontMetrics().height()}; }

protected:
    bool event(QEvent* event) override {
        const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        if (isKey && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Find)) {
            find_->setFocus();
            find_->selectAll();
            event->accept();
            return true;
        }
        return QWidget::event(event);
    }

private:
    void layOut() {
        tabs_->setObjectName("scriptTabs");

        tabs_->setMovable(true);
        find_->setPlaceholderText(tr("Find"));
        find_->setAccessibleName(tr("Find in the script"));
        find_->setFixedWidth(130);
        connect(find_, &QLineEdit::returnPressed, this, &ScriptPane::findNext);

        auto* corner = new QWidget;
        auto* tools = new QHBoxLayout(corner);
        tools->setContentsMargins(2, 1, 2, 1);
        tools->addWidget(find_);
        tools->addWidget(iconButton(workspace_.theme().icon("export"), "scriptToFile", tr("Save to a file of its own…"),
                                    [this] { current().saveToFile(); }));
        tabs_->setCornerWidget(corner);
        hint_->setAlignment(Qt::AlignCenter);

        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(tabs_);
        layout->addWidget(hint_);
        tabs_->hide();
    }

    [[nodiscard]] ScriptTab& current() const { return *static_cast<ScriptTab*>(tabs_->currentWidget()); }

    [[nodiscard]] std::vector<ScriptTab*> allTabs() const {
        std::vector<ScriptTab*> all(static_cast<std::size_t>(tabs_->count()));
        std::generate(all.begin(), all.end(),
                      [this, index = 0]() mutable { return static_cast<ScriptTab*>(tabs_->widget(index++)); });
        return all;
    }

    void open(const ScriptPlace& place) {
        ScriptStore store(workspace_, scripts_, place);
        if (const auto text = store.load(); !text && !store.isFile()) {
            workspace_.report(text.error());
            return;
        }
        const auto all = allTabs();
        const auto known =
            std::find_if(all.begin(), all.end(), [&](ScriptTab* it) { return it->store().isSameAs(store); });
        ScriptTab* tab = known != all.end() ? *known : addTab(std::move(store));
        tabs_->setCurrentWidget(tab);
        const bool wasHidden = dock_->isHidden();
        workspace_.showDock("script");
        if (QMainWindow& window = workspace_.window(); wasHidden) {
            window.resizeDocks({dock_}, {std::max(dock_->height(), window.height() * 32 / 100)}, Qt::Vertical);
            window.layout()->activate();
        }
        if (place.line > 0) {
            tab->editor().goToLine(place.line);
        } else if (!place.function.empty()) {
            tab->editor().goToFunction(toQString(place.function));
        }
        // Keys that were meant for the run must not end up in a file.
        if (place.line == 0 || workspace_.session().mode() != PlaySession::Mode::Playing) {
            tab->setFocus();
        }
    }

    ScriptTab* addTab(ScriptStore store) {
        auto* tab = new ScriptTab(workspace_, scripts_, std::move(store));
        const int index = tabs_->addTab(tab, workspace_.theme().icon(tab->store().isFile() ? "file" : "script"), {});
        tabs_->tabBar()->setTabButton(index, QTabBar::RightSide,
                                      iconButton(workspace_.theme().icon("close", &ThemeColors::dimText), "closeScript",
                                                 tr("Close"), [this, tab] {
                                                     if (mayClose(*tab)) {
                                                         closeTab(*tab);
                                                     }
                                                 }));
        connect(tab, &ScriptTab::unsavedChanged, this, [this, tab] { showTitle(*tab); });
        showTitle(*tab);
        tabs_->show();
        hint_->hide();
        return tab;
    }

    void showTitle(ScriptTab& tab) {
        const QString title = fontMetrics().elidedText(tab.store().title(), Qt::ElideMiddle, 220);
        tabs_->setTabText(tabs_->indexOf(&tab), plainMenuText(title) + (tab.hasUnsavedText() ? " •" : ""));
    }

    bool mayClose(ScriptTab& tab) {
        if (tab.flush()) {
            return true;
        }
        tabs_->setCurrentWidget(&tab);
        workspace_.showDock("script");
        const int answer = ask(
            *this, {.title = tr("Unsaved Script"),
                    .text = tr("Your changes to %1 are not saved. The script pane says why.").arg(tab.store().title()),
                    .answers = {tr("Save to Another File…"), tr("Discard"), tr("Cancel")}});
        if (answer == 1 || (answer == 0 && tab.saveToFile())) {
            closeTab(tab);
            return true;
        }
        return false;
    }

    void closeTab(ScriptTab& tab) {
        tab.editor().document()->setModified(false);
        tabs_->removeTab(tabs_->indexOf(&tab));
        tab.deleteLater();
        if (tabs_->count() == 0) {
            tabs_->hide();
            hint_->show();
            dock_->hide();
        }
    }

    void flushAll() {
        for (ScriptTab* tab : allTabs()) {
            if (!tab->flush()) {
                tabs_->setCurrentWidget(tab);
                workspace_.showDock("script");
            }
        }
    }

    void followAll(bool files) {
        for (ScriptTab* tab : allTabs()) {
            if (tab->store().isFile() == files && !tab->follow()) {
                closeTab(*tab);
            } else if (!files) {
                showTitle(*tab);
            }
        }
    }

    /// Scripts stay open through a reload of the same file.
    void leaveScene() {
        const bool isReload = !lastPath_.empty() && lastPath_ == workspace_.document().path();
        for (ScriptTab* tab : allTabs()) {
            if (!isReload && !tab->hasUnsavedText()) {
                closeTab(*tab);
            }
        }
    }

    void findNext() {
        CodeEditor& editor = current().editor();
        QTextCursor found = editor.document()->find(find_->text(), editor.textCursor());
        found = found.isNull() ? editor.document()->find(find_->text()) : found;
        if (found.isNull()) {
            workspace_.showStatus(tr("“%1” is not in this script.").arg(find_->text()));
        } else {
            editor.setTextCursor(found);
        }
    }

    Workspace& workspace_;
    ScriptLibrary& scripts_;
    QDockWidget* dock_ = nullptr;
    QTabWidget* tabs_ = new QTabWidget;
    QLineEdit* find_ = new QLineEdit;
    QLabel* hint_ = noteLabel(tr("Select an object that has a Script, and press Edit Script in the inspector."));
    std::filesystem::path lastPath_;
};

} // namespace

ScriptLibrary& installScriptPane(Workspace& workspace) {
    auto* scripts = new ScriptLibrary(workspace.document(), &workspace);
    new ScriptPane(workspace, *scripts);
    return *scripts;
}

} // namespace fw
