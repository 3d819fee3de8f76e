#include "editor/window/window_commands.h"

#include "editor/model/base/preference_keys.h"
#include "editor/model/session/play_session.h"
#include "editor/shell/command_palette.h"
#include "editor/shell/dock_layout.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/notice_bar.h"
#include "editor/widgets/plain_text.h"
#include "editor/window/preferences.h"

#include <QActionGroup>
#include <QApplication>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QGridLayout>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace fw {
namespace {

void chooseTheme(Workspace& workspace, const char* name) {
    workspace.settings().setValue(preference::theme, name);
    applyPreferences(workspace);
}

void addThemeMenu(Workspace& workspace) {
    QMenu& menu = *workspace.menu(Menu::View).addMenu(Workspace::tr("&Theme"));
    QAction* dark = workspace.addAction(menu, "darkTheme", Workspace::tr("&Dark"), {},
                                        [&workspace] { chooseTheme(workspace, "dark"); });
    QAction* light = workspace.addAction(menu, "lightTheme", Workspace::tr("&Light"), {},
                                         [&workspace] { chooseTheme(workspace, "light"); });
    auto* group = new QActionGroup(&menu);
    for (QAction* action : {dark, light}) {
        group->addAction(action)->setCheckable(true);
    }
    const auto update = [&workspace, dark, light] {
        (workspace.theme().kind() == ThemeKind::Dark ? dark : light)->setChecked(true);
    };
    QObject::connect(&workspace.theme(), &Theme::changed, group, update);
    update();
}

void addPanelsMenu(Workspace& workspace) {
    QMenu& menu = *workspace.menu(Menu::View).addMenu(Workspace::tr("&Panels"));
    for (QDockWidget* dock : workspace.dockLayout().docks()) {
        // Not the dock's own toggle, which would close a tab that the user is looking for.
        QAction* action =
            workspace.addAction(menu, "show:" + dock->objectName(), plainMenuText(dock->windowTitle()), {}, [dock] {
                dock->show();
                dock->raise();
                dock->widget()->setFocus();
            });
        action->setToolTip(Workspace::tr("Show this panel"));
    }
}

/// Where Calls is a tab behind Prefabs, as in a low window, it comes to the front for as long as a run is shown.
void showCallsDuringRuns(Workspace& workspace) {
    auto* calls = workspace.window().findChild<QDockWidget*>("calls");
    auto* prefabs = workspace.window().findChild<QDockWidget*>("prefabs");
    QObject::connect(&workspace.session(), &PlaySession::historyReplaced, calls, [&workspace, calls, prefabs] {
        const bool running = workspace.session().isActive();
        const QDockWidget* leaving = running ? prefabs : calls;
        if (workspace.window().tabifiedDockWidgets(calls).contains(prefabs) && !leaving->visibleRegion().isEmpty()) {
            (running ? calls : prefabs)->raise();
        }
    });
}

/// Findings and problems go with their scene, and an empty panel should not keep the timeline behind it.
void showTimelineForANewScene(Workspace& workspace) {
    auto* timeline = workspace.window().findChild<QDockWidget*>("timeline");
    QObject::connect(&workspace.document(), &SceneDocument::replaced, timeline, [&workspace, timeline] {
        for (const QDockWidget* dock : workspace.window().tabifiedDockWidgets(timeline)) {
            const bool emptied = dock->objectName() == "races" ||
                                 (dock->objectName() == "problems" && workspace.document().path().empty());
            if (emptied && !dock->visibleRegion().isEmpty()) {
                timeline->raise();
            }
        }
    });
}

void explainStates(Workspace& workspace) {
    QDialog dialog(&workspace.window());
    dialog.setWindowTitle(Workspace::tr("Object states"));
    auto* grid = new QGridLayout(&dialog);
    grid->setSpacing(10);
    for (const ShownState state : allShownStates) {
        const int row = grid->rowCount();
        auto* symbol = new QLabel;
        symbol->setPixmap(stateIcon(workspace.theme(), state).pixmap(QSize(18, 18), dialog.devicePixelRatioF()));
        QLabel* name = plainLabel(lookOf(state).label);
        setRole(*name, "heading");
        grid->addWidget(symbol, row, 0);
        grid->addWidget(name, row, 1);
        grid->addWidget(plainLabel(lookOf(state).help), row, 2);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    grid->addWidget(buttons, grid->rowCount(), 0, 1, 3);
    dialog.exec();
}

} // namespace

void installWindowCommands(Workspace& workspace) {
    QMainWindow& window = workspace.window();
    const auto add = [&](Menu menu, const char* name, const char* text, const char* keys, std::function<void()> run) {
        return workspace.addAction(menu, name, Workspace::tr(text), QKeySequence(keys), std::move(run));
    };
    for (const Menu menu : {Menu::File, Menu::Edit, Menu::View}) {
        workspace.menu(menu).addSeparator();
    }
    add(Menu::File, "closeWindow", "&Close Window", "Ctrl+W", [&window] { window.close(); });
    add(Menu::File, "quit", "&Quit", "Ctrl+Q", QApplication::closeAllWindows)->setMenuRole(QAction::QuitRole);
    add(Menu::Edit, "preferences", "Pre&ferences…", "Ctrl+,", [&workspace] {
        PreferencesDialog(workspace).exec();
    })->setMenuRole(QAction::PreferencesRole);

    addPanelsMenu(workspace);
    addThemeMenu(workspace);
    add(Menu::View, "resetLayout", "&Reset Layout and Theme", "", [&workspace] {
        chooseTheme(workspace, "dark");
        workspace.dockLayout().reset();
    });

    add(Menu::Help, "commandPalette", "&Command Palette…", "", [&workspace, &window] {
        auto* palette = new CommandPalette(*window.menuBar());
        QObject::connect(palette, &CommandPalette::refused, &workspace, &Workspace::explainDisabled);
        palette->show();
    })->setShortcuts({QKeySequence("Ctrl+Shift+P"), QKeySequence("F1")});
    add(Menu::Help, "explainStates", "Object &States", "", [&workspace] { explainStates(workspace); });
    add(Menu::Help, "about", "&About Framewalk", "", [&window] {
        QMessageBox::about(
            &window, Workspace::tr("About Framewalk"),
            Workspace::tr(
                "Framewalk %1\n\nA scene editor and lifecycle debugger, under the MIT licence.\nBuilt with Qt %2.")
                .arg(QApplication::applicationVersion(), qVersion()));
    })->setMenuRole(QAction::AboutRole);
    showCallsDuringRuns(workspace);
    showTimelineForANewScene(workspace);
    applyPreferences(workspace);
}

void installDescription(Workspace& workspace) {
    auto* banner = new NoticeBar(workspace.theme(), "info", &ThemeColors::accent);
    banner->setObjectName("description");
    workspace.addBanner(banner);
    const SceneDocument& document = workspace.document();
    QObject::connect(&document, &SceneDocument::changed, banner,
                     [banner, &document, shown = std::string()](const DocumentChange& change) mutable {
                         if (change.settings &&
                             (std::exchange(shown, document.description()) != document.description() || change.reset)) {
                             banner->present(toQString(document.description()));
                         }
                     });
}

} // namespace fw
