#include "editor/panels/script/script_pane.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/document/changed_ids.h"
#include "editor/model/document/per_tab.h"
#include "editor/model/project/open_project.h"
#include "editor/model/scripts/running_script.h"
#include "editor/model/scripts/script_source.h"
#include "editor/panels/script/breakpoint_tracker.h"
#include "editor/panels/script/code_editor.h"
#include "editor/panels/script/completion_popup.h"
#include "editor/panels/script/find_bar.h"
#include "editor/panels/script/game_source_tab.h"
#include "editor/panels/script/script_tabs.h"
#include "editor/shell/commands.h"
#include "editor/shell/dialogs.h"
#include "editor/widgets/card.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/widgets.h"

#include <QAction>
#include <QPointer>

namespace fw {
namespace {

class ScriptPane final : public QWidget {
public:
    explicit ScriptPane(const ScriptContext& context) : context_(context) {
        layOut();
        context.docks.add("script", tr("Script"), this, DockPlace::Centre, false);
        addCommands();
        followScenes();
        followRun();
        connect(&context.navigator, &Navigator::scriptRevealed, this, &ScriptPane::open);
        connect(&context.navigator, &Navigator::gameSourceRevealed, this, &ScriptPane::openGameSource);
        connect(&context.scripts, &ScriptLibrary::fileChanged, this, [this] { followAll(true); });
        connect(&context.project, &OpenProject::filesMoved, this, &ScriptPane::followMoves);
        connect(&context.unsavedWork, &UnsavedWork::aboutToSave, this, &ScriptPane::flushAll);
        context.unsavedWork.addDiscardGuard([this] {
            return std::ranges::all_of(tabs_->all(),
                                       [this](ScriptTab* tab) { return !tab->store().tab() || mayClose(*tab); });
        });
        context.unsavedWork.addCloseGuard(
            [this] { return std::ranges::all_of(tabs_->all(), [this](ScriptTab* tab) { return mayClose(*tab); }); });
    }

    ~ScriptPane() override { tabs_->disconnect(this); }

    [[nodiscard]] QSize sizeHint() const override { return {400, 12 * fontMetrics().height()}; }

protected:
    /// Elsewhere Ctrl+F finds an object.
    bool event(QEvent* event) override {
        const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        if (isKey && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Find)) {
            find_->open(false);
        } else if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            find_->dismiss();
        } else {
            return QWidget::event(event);
        }
        event->accept();
        return true;
    }

private:
    void layOut() {
        auto* corner = new QWidget;
        QToolButton* search = iconButton(context_.theme.icon("search"), "findInScript",
                                         tr("Find and replace (Ctrl+F, Ctrl+H)"), [this] { find_->open(true); });
        QToolButton* toFile = iconButton(context_.theme.icon("export"), "scriptToFile",
                                         tr("Save to a file of its own…"), [this] { current().saveToFile(); });
        connect(tabs_, &QTabWidget::currentChanged, this, [this, toFile] {
            QWidget* tab = tabs_->currentWidget();
            toFile->setVisible(qobject_cast<ScriptTab*>(tab) != nullptr);
            find_->setEditor(tab != nullptr ? tab->findChild<CodeEditor*>() : nullptr);
            setFocusProxy(tab);
        });
        layOutRow(corner, {search, toFile}, {2, 1, 2, 1}, styleSpacing);
        tabs_->setCornerWidget(corner);
        hint_->setAlignment(Qt::AlignCenter);

        layOutColumn(this, {{tabs_, 1}, find_, {hint_, 1}});
        tabs_->hide();
    }

    void addCommands() {
        replace_ = context_.commands.add(Menu::Edit, {"replaceInScript", tr("Replace in Script…"), {"Ctrl+H"}}, [this] {
            context_.docks.show("script");
            find_->open(true);
        });
        replace_->setEnabled(false);
    }

    void followScenes() {
        SceneDocument& document = context_.document;
        connect(&document, &SceneDocument::changed, this, [this](const DocumentChange& change) {
            if (change.idChange) {
                const ChangedIds ids(context_.document, *change.idChange);
                std::ranges::for_each(tabs_->all(), [&](ScriptTab* tab) { tab->followId(ids); });
            }
            if (!context_.document.inGesture()) {
                followAll(false);
            }
        });
        keepPerTab<QPointer<QWidget>>(
            document, *this, [this] { return tabs_->currentWidget(); },
            [this](const std::optional<QPointer<QWidget>>& kept) { showTabsOfScene(kept.value_or(nullptr)); });
        connect(&document, &SceneDocument::tabClosed, this, [this](TabId closed) {
            for (ScriptTab* tab : tabs_->all()) {
                if (tab->store().tab() == closed) {
                    closeTab(*tab);
                }
            }
        });
    }

    void followRun() {
        const PlaySession& session = context_.session;
        connect(&session, &PlaySession::historyReplaced, this, [this] {
            for (GameSourceTab* tab : tabs_->all<GameSourceTab>()) {
                removeTab(*tab);
            }
            for (ScriptTab* tab : tabs_->all()) {
                if (tab->store().isOnlyInRun() && !tab->follow() && !context_.session.canAct()) {
                    closeTab(*tab);
                }
            }
        });
        connect(&session, &PlaySession::aboutToStart, this, &ScriptPane::flushAll);
        connect(&session, &PlaySession::lineReached, this, &ScriptPane::showRunLine);
        connect(&session, &PlaySession::stackLevelChosen, this, &ScriptPane::showRunLine);
        connect(&session, &PlaySession::errorHit, this, &ScriptPane::showRunLine);
    }

    [[nodiscard]] ScriptTab& current() const { return *static_cast<ScriptTab*>(tabs_->currentWidget()); }

    /// Null if the scene has no such script.
    ScriptTab* bringToFront(const ScriptPlace& place) {
        ScriptStore store = storeAt(context_, place);
        if (const auto text = store.load(); !text && !store.isFile()) {
            context_.notices.report(text.error());
            return nullptr;
        }
        ScriptTab* tab = tabs_->tabOf(store);
        tab = tab != nullptr ? tab : addTab(std::move(store));
        showTab(*tab);
        return tab;
    }

    void showTab(QWidget& tab) {
        tabs_->setCurrentWidget(&tab);
        showWhetherEmpty();
        context_.docks.show("script");
    }

    void openGameSource(const Source& source) {
        const auto all = tabs_->all<GameSourceTab>();
        const auto known = std::ranges::find(all, FilePath{source.file}, &GameSourceTab::file);
        GameSourceTab* tab = known != all.end() ? *known : nullptr;
        if (tab == nullptr) {
            tab = new GameSourceTab(context_.theme, context_.session.gameFolder(), {source.file});
            connect(&context_.session, &PlaySession::momentChanged, tab, &GameSourceTab::hideArrow);
            tabs_->add(*tab, "lock", [this, tab] { removeTab(*tab); });
            tabs_->setTitle(*tab, toQString(source.file).section('/', -1));
        }
        showTab(*tab);
        tab->showLine(source.line);
    }

    /// The focus stays where it is, so that keys go on reaching the game.
    void showRunLine() {
        const Source source = shownSource(context_.session);
        if (context_.session.isTrace()) {
            context_.navigator.revealSource(source, {});
        } else if (ScriptTab* tab =
                       source.file.empty() ? nullptr : bringToFront(scriptPlaceOf(context_.document, source))) {
            tab->editor().scrollToRunLine();
        }
    }

    void open(const ScriptPlace& place) {
        if (auto script = InlineScript::fromName(place.file.path);
            script && !script->scene.empty() && !context_.session.isActive()) {
            const auto scene = SceneFolder(context_.document.header()).projectFolder() /
                               pathOf(toQString(std::exchange(script->scene, {})));
            const ObjectId spawned = script->prefab + "#1" + (script->object.empty() ? "" : '/' + script->object);
            return context_.navigator.revealRunPlace({.scene = scene,
                                                      .object = script->prefab.empty() ? script->object : spawned,
                                                      .source = {.file = script->name(), .line = place.line}});
        }
        ScriptTab* tab = bringToFront(place);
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
        new CompletionPopup(context_.theme, completer_, tab->editor());
        tabs_->add(*tab, tab->store().isFile() ? "file" : (tab->store().isOnlyInRun() ? "lock" : "script"),
                   [this, tab] {
                       if (mayClose(*tab)) {
                           closeTab(*tab);
                       }
                   });
        connect(tab, &ScriptTab::unsavedChanged, this, [this, tab] { tabs_->showTitle(*tab); });
        tabs_->showTitle(*tab);
        return tab;
    }

    bool mayClose(ScriptTab& tab) {
        if (tab.flush()) {
            return true;
        }
        showTab(tab);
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
        showWhetherEmpty();
    }

    void flushAll() {
        for (ScriptTab* tab : tabs_->all()) {
            if (!tab->flush()) {
                showTab(*tab);
            }
        }
    }

    void followAll(bool files) {
        for (ScriptTab* tab : tabs_->all()) {
            if (tab->store().isFile() == files && !tab->follow()) {
                closeTab(*tab);
            } else {
                tabs_->showTitle(*tab);
            }
        }
    }

    void followMoves(const FileMoves& moves) {
        for (ScriptTab* tab : tabs_->all()) {
            tab->followMoves(moves);
        }
        context_.scripts.refresh();
        followAll(true);
        followAll(false);
        breakpoints_.followMoves(moves);
    }

    /// Files stay open. A script that is kept in a scene waits out of sight, with its undo history, for that scene.
    void showTabsOfScene(QWidget* wanted) {
        const QWidget* before = tabs_->currentWidget();
        for (ScriptTab* tab : tabs_->all()) {
            tabs_->setTabVisible(tabs_->indexOf(tab), !tab->store().isParked());
        }
        const auto* file = qobject_cast<const ScriptTab*>(before);
        if (tabs_->indexOf(wanted) >= 0 && (file == nullptr || file->store().tab())) {
            tabs_->setCurrentWidget(wanted);
        }
        followAll(true); // The library watches only what has been read for this scene.
        showWhetherEmpty();
    }

    void showWhetherEmpty() {
        const bool any = tabs_->keepVisibleTabCurrent();
        const bool hadTabs = !tabs_->isHidden();
        tabs_->setVisible(any);
        hint_->setVisible(!any);
        replace_->setEnabled(any);
        find_->setEditor(any ? tabs_->currentWidget()->findChild<CodeEditor*>() : nullptr);
        if (!any && hadTabs) {
            context_.docks.hide("script");
        }
    }

    const ScriptContext context_;
    Completer completer_{context_.document, context_.project, context_.scripts};
    BreakpointTracker breakpoints_{context_, [this](const ScriptStore& store) {
                                       const ScriptTab* tab = tabs_->tabOf(store);
                                       return tab != nullptr ? std::optional(tab->editor().code()) : std::nullopt;
                                   }};
    QAction* replace_ = nullptr;
    ScriptTabs* tabs_ = new ScriptTabs(context_.theme);
    FindBar* find_ = new FindBar(context_.theme);
    QLabel* hint_ = noteLabel(tr("Double-click a script in the Project panel, or press Edit Script in the inspector."));
};

} // namespace

void installScriptPane(const ScriptContext& context) {
    new ScriptPane(context);
}

} // namespace fw
