#include "editor/window/layout_commands.h"

#include "editor/panels/bugs/bugs_panel.h"
#include "editor/shell/dock_tabs.h"
#include "editor/shell/layouts.h"
#include "editor/widgets/plain_text.h"
#include "editor/window/services.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QToolBar>

namespace fw {
namespace {

void addLayoutSwitch(Services& services) {
    Layouts& layouts = services.docks.layouts();
    QMenu& menu = *services.commands.menu(Menu::View).addMenu(QObject::tr("&Layout"));
    QToolBar& bar = services.commands.toolBar();
    auto* group = new QActionGroup(&menu);
    const auto add = [&](Layout layout, const MenuCommand& command, const QString& help) {
        QAction* action = services.commands.add(menu, command, [&layouts, layout] { layouts.choose(layout); });
        group->addAction(action)->setCheckable(true);
        action->setToolTip(help + " (" + command.shortcut.toString(QKeySequence::NativeText) + ')');
        action->setChecked(layouts.chosen() == layout);
        QObject::connect(&layouts, &Layouts::changed, action,
                         [&layouts, action, layout] { action->setChecked(layouts.chosen() == layout); });
        bar.addAction(action);
    };
    bar.addSeparator();
    add(Layout::Edit, {"editLayout", QObject::tr("&Edit"), Qt::CTRL | Qt::Key_1},
        QObject::tr("The layout for editing the scene"));
    add(Layout::Script, {"scriptLayout", QObject::tr("&Script"), Qt::CTRL | Qt::Key_2},
        QObject::tr("The layout for writing scripts"));
    add(Layout::Debug, {"debugLayout", QObject::tr("&Debug"), Qt::CTRL | Qt::Key_3},
        QObject::tr("The layout for playing and stepping"));
}

void addPanelsMenu(Services& services) {
    QMenu& menu = *services.commands.menu(Menu::View).addMenu(QObject::tr("&Panels"));
    for (QDockWidget* dock : services.docks.all()) {
        // Not the dock's own toggle, which would close a tab that the user is looking for.
        const auto show = [&layouts = services.docks.layouts(), dock] {
            layouts.bringForward(*dock);
            layouts.keep(*dock);
            dock->widget()->setFocus();
        };
        services.commands.add(menu, {"show:" + dock->objectName(), plainMenuText(dock->windowTitle())}, show)
            ->setToolTip(QObject::tr("Show this panel"));
    }
}

void followRuns(Services& services) {
    Layouts& layouts = services.docks.layouts();
    // This is the first signal of a run, so the panels that it brings forward find the Debug layout.
    QObject::connect(&services.session, &PlaySession::historyReplaced, &layouts,
                     [&services, &layouts] { layouts.setRunning(services.session.isActive()); });
    // A run in the Edit layout may stay there, since the game can be seen.
    QObject::connect(&services.session, &PlaySession::modeChanged, &layouts, [&services, &layouts] {
        if (services.session.mode() == PlaySession::Mode::Playing && layouts.chosen() == Layout::Script) {
            layouts.choose(Layout::Debug);
        }
    });
    for (const QAction* action : services.commands.menu(Menu::Play).actions()) {
        if (action->objectName().startsWith("step") || action->objectName() == "replayWithEdits") {
            QObject::connect(action, &QAction::triggered, &layouts, [&services, &layouts] {
                if (services.session.isActive()) {
                    layouts.choose(Layout::Debug);
                }
            });
        }
    }
}

void followScenes(Services& services) {
    Layouts& layouts = services.docks.layouts();
    // Another scene empties Bugs, which then should neither take room nor cover the timeline.
    QObject::connect(&services.document, &SceneDocument::replaced, &layouts, [&services, &layouts] {
        layouts.dismissCalledUp();
        if (layouts.chosen() == Layout::Debug && isDockInView(services.docks.find(bugsDockName))) {
            services.docks.show("timeline");
        }
    });
    QObject::connect(&services.tabs, &SceneTabs::opened, &layouts, [&layouts] { layouts.leaveScript(); });
    QObject::connect(&services.openers, &FileOpeners::opened, &layouts,
                     [&services, &layouts](const std::filesystem::path& file) {
                         if (services.tabs.find(file) != nullptr) {
                             layouts.leaveScript();
                         }
                     });
}

} // namespace

void installLayoutCommands(Services& services) {
    addLayoutSwitch(services);
    addPanelsMenu(services);
    followRuns(services);
    followScenes(services);
}

} // namespace fw
