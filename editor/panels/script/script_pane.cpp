#include "editor/panels/script/script_pane.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/scripts/lua_text.h"
#include "editor/model/scripts/running_script.h"
#include "editor/model/scripts/script_source.h"
#include "editor/panels/script/code_editor.h"
#include "editor/panels/script/game_source_tab.h"
#include "editor/panels/script/script_tab.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/card.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>

namespace fw {
namespace {

class ScriptPane final : public QWidget {
public:
    explicit ScriptPane(const ScriptContext& context) : context_(context) {
        layOut();
        dock_ = context.docks.add("script", tr("Script"), this, DockPlace::Top, false);
        SceneDocument& document = context.document;
        connect(&context.navigator, &Navigator::scriptRevealed, this, &ScriptPane::open);
        connect(&context.navigator, &Navigator::gameSourceRevealed, this, &ScriptPane::openGameSource);
        connect(&context.session, &PlaySession::historyReplaced, this, [this] {
            for (GameSourceTab* tab : allTabs<GameSourceTab>()) {
                removeTab(*tab);
            }
        });
        connect(&context.unsavedWork, &UnsavedWork::aboutToSave, this, &ScriptPane::flushAll);
        connect(&context.session, &PlaySession::aboutToStart, this, &ScriptPane::flushAll);
        connect(&document, &SceneDocument::changed, this, [this] { followAll(false); });
        connect(&context.scripts, &ScriptLibrary::fileChanged, this, [this] { followAll(true); });
        connect(&document, &SceneDocument::aboutToBeReplaced, this, [this, &document] { lastPath_ = document.path(); });
        connect(&document, &SceneDocument::replaced, this, &ScriptPane::leaveScene);
        connect(&context.session, &PlaySession::lineReached, this, &ScriptPane::showRunLine);
        connect(&context.session, &PlaySession::stackLevelChosen, this, &ScriptPane::showRunLine);
        connect(&context.session, &PlaySession::errorHit, this, &ScriptPane::showRunLine);
        context.session.setLineResolver([this](const breakOn::Line& line) { return runningLinesOf(line); });
        context.unsavedWork.addDiscardGuard(
            [this] { return std::ranges::all_of(allTabs(), [this](ScriptTab* tab) { return mayClose(*tab); }); });
    }

    ~ScriptPane() override { context_.session.setLineResolver({}); }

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
        QToolButton* toFile = iconButton(context_.theme.icon("export"), "scriptToFile",
                                         tr("Save to a file of its own…"), [this] { current().saveToFile(); });
        connect(tabs_, &QTabWidget::currentChanged, toFile,
                [this, toFile] { toFile->setVisible(qobject_cast<ScriptTab*>(tabs_->currentWidget()) != nullptr); });
        layOutRow(corner, {find_, toFile}, {2, 1, 2, 1}, styleSpacing);
        tabs_->setCornerWidget(corner);
        hint_->setAlignment(Qt::AlignCenter);

        layOutColumn(this, {tabs_, hint_});
        tabs_->hide();
    }

    [[nodiscard]] ScriptTab& current() const { return *static_cast<ScriptTab*>(tabs_->currentWidget()); }

    template <class Tab = ScriptTab>
    [[nodiscard]] std::vector<Tab*> allTabs() const {
        std::vector<Tab*> all;
        for (int index = 0; index < tabs_->count(); ++index) {
            if (auto* tab = qobject_cast<Tab*>(tabs_->widget(index))) {
                all.push_back(tab);
            }
        }
        return all;
    }

    [[nodiscard]] ScriptStore storeAt(const ScriptPlace& place) const {
        return {context_.document, context_.settings, context_.scripts, place};
    }

    [[nodiscard]] ScriptTab* tabOf(const ScriptStore& store) const {
        const auto all = allTabs();
        const auto known = std::ranges::find_if(all, [&](ScriptTab* it) { return it->store().isSameAs(store); });
        return known != all.end() ? *known : nullptr;
    }

    /// Null if the scene has no such script.
    ScriptTab* bringToFront(const ScriptPlace& place, int percentOfHeight) {
        ScriptStore store = storeAt(place);
        if (const auto text = store.load(); !text && !store.isFile()) {
            context_.notices.report(text.error());
            return nullptr;
        }
        ScriptTab* tab = tabOf(store);
        tab = tab != nullptr ? tab : addTab(std::move(store));
        showTab(*tab, percentOfHeight);
        return tab;
    }

    void showTab(QWidget& tab, int percentOfHeight) {
        tabs_->setCurrentWidget(&tab);
        const bool wasHidden = dock_->isHidden();
        context_.docks.show("script");
        if (wasHidden) {
            context_.docks.growToShare(*dock_, percentOfHeight);
        }
    }

    void openGameSource(const Source& source) {
        const auto all = allTabs<GameSourceTab>();
        const auto known = std::ranges::find(all, FilePath{source.file}, &GameSourceTab::file);
        GameSourceTab* tab = known != all.end() ? *known : nullptr;
        if (tab == nullptr) {
            tab = new GameSourceTab(context_.theme, context_.session.gameFolder(), {source.file});
            connect(&context_.session, &PlaySession::momentChanged, tab, &GameSourceTab::hideArrow);
            const int index = insertTab(*tab, "lock", [this, tab] { removeTab(*tab); });
            tabs_->setTabText(index, tabText(toQString(source.file).section('/', -1)));
        }
        showTab(*tab, 32);
        tab->showLine(source.line);
    }

    /// The focus stays where it is, so that keys go on reaching the game.
    void showRunLine() {
        const Source source = shownSource(context_.session);
        if (context_.session.isTrace()) {
            context_.navigator.revealSource(source, {});
        } else if (ScriptTab* tab =
                       source.file.empty() ? nullptr : bringToFront(scriptPlaceOf(context_.document, source), 38)) {
            tab->editor().scrollToRunLine();
        }
    }

    [[nodiscard]] std::vector<breakOn::Line> runningLinesOf(const breakOn::Line& wanted) const {
        const ScriptStore store = storeAt(scriptPlaceOf(context_.document, {.file = wanted.file}));
        const ScriptTab* tab = tabOf(store);
        const auto stored = store.load();
        const auto running = runningTextOf(context_.session, context_.document, wanted.file);
        const int line = !running || !stored ? wanted.line
                                             : movedLine(tab != nullptr ? tab->editor().code() : toQString(*stored),
                                                         *running, wanted.line);
        std::vector<breakOn::Line> lines;
        if (line > 0) {
            for (const std::string& name : runningNamesOf(context_.document, wanted.file)) {
                lines.push_back({name, line, wanted.condition});
            }
        }
        return lines;
    }

    void open(const ScriptPlace& place) {
        ScriptTab* tab = bringToFront(place, 32);
        if (tab == nullptr) {
            return;
        }
        if (place.line > 0) {
            tab->editor().goToLine(place.line);
        } else if (!place.function.empty()) {
            tab->editor().goToFunction(toQString(place.function));
        }
        // Keys that were meant for the run must not end up in a file.
        if (place.line == 0 || context_.session.mode() != PlaySession::Mode::Playing) {
            tab->setFocus();
        }
    }

    ScriptTab* addTab(ScriptStore store) {
        auto* tab = new ScriptTab(context_, std::move(store));
        insertTab(*tab, tab->store().isFile() ? "file" : "script", [this, tab] {
            if (mayClose(*tab)) {
                closeTab(*tab);
            }
        });
        connect(tab, &ScriptTab::unsavedChanged, this, [this, tab] { showTitle(*tab); });
        showTitle(*tab);
        return tab;
    }

    int insertTab(QWidget& tab, const QString& icon, const std::function<void()>& close) {
        const int index = tabs_->addTab(&tab, context_.theme.icon(icon), {});
        tabs_->tabBar()->setTabButton(
            index, QTabBar::RightSide,
            iconButton(context_.theme.icon("close", &ThemeColors::dimText), "closeScript", tr("Close"), close));
        tabs_->show();
        hint_->hide();
        return index;
    }

    [[nodiscard]] QString tabText(const QString& title) const {
        return plainMenuText(fontMetrics().elidedText(title, Qt::ElideMiddle, 220));
    }

    void showTitle(ScriptTab& tab) {
        tabs_->setTabText(tabs_->indexOf(&tab), tabText(tab.store().title()) + (tab.hasUnsavedText() ? " •" : ""));
    }

    bool mayClose(ScriptTab& tab) {
        if (tab.flush()) {
            return true;
        }
        tabs_->setCurrentWidget(&tab);
        context_.docks.show("script");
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
        removeTab(tab);
    }

    void removeTab(QWidget& tab) {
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
                context_.docks.show("script");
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
        const bool isReload = !lastPath_.empty() && lastPath_ == context_.document.path();
        for (ScriptTab* tab : allTabs()) {
            if (!isReload && !tab->hasUnsavedText()) {
                closeTab(*tab);
            }
        }
    }

    void findNext() {
        CodeEditor& editor = *tabs_->currentWidget()->findChild<CodeEditor*>();
        QTextCursor found = editor.document()->find(find_->text(), editor.textCursor());
        found = found.isNull() ? editor.document()->find(find_->text()) : found;
        if (found.isNull()) {
            context_.notices.showStatus(tr("“%1” is not in this script.").arg(find_->text()));
        } else {
            editor.setTextCursor(found);
        }
    }

    const ScriptContext context_;
    QDockWidget* dock_ = nullptr;
    QTabWidget* tabs_ = new QTabWidget;
    QLineEdit* find_ = new QLineEdit;
    QLabel* hint_ = noteLabel(tr("Select an object that has a Script, and press Edit Script in the inspector."));
    std::filesystem::path lastPath_;
};

} // namespace

void installScriptPane(const ScriptContext& context) {
    new ScriptPane(context);
}

} // namespace fw
