#include "editor/window/window_commands.h"

#include "editor/model/base/preference_keys.h"
#include "editor/shell/command_palette.h"
#include "editor/shell/layouts.h"
#include "editor/widgets/looks.h"
#include "editor/widgets/plain_text.h"
#include "editor/window/layout_commands.h"
#include "editor/window/preferences.h"
#include "editor/window/services.h"

#include <QActionGroup>
#include <QApplication>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace fw {
namespace {

void chooseTheme(Services& services, const char* name) {
    services.settings.setValue(preference::theme, name);
    applyPreferences(services);
}

void addThemeMenu(Services& services) {
    QMenu& menu = *services.commands.menu(Menu::View).addMenu(QObject::tr("&Theme"));
    QAction* dark = services.commands.add(menu, {"darkTheme", QObject::tr("&Dark")},
                                          [&services] { chooseTheme(services, "dark"); });
    QAction* light = services.commands.add(menu, {"lightTheme", QObject::tr("&Light")},
                                           [&services] { chooseTheme(services, "light"); });
    auto* group = new QActionGroup(&menu);
    for (QAction* action : {dark, light}) {
        group->addAction(action)->setCheckable(true);
    }
    const auto update = [&services, dark, light] {
        (services.theme.kind() == ThemeKind::Dark ? dark : light)->setChecked(true);
    };
    QObject::connect(&services.theme, &Theme::changed, group, update);
    update();
}

void explainStates(Services& services) {
    QDialog dialog(&services.window);
    dialog.setWindowTitle(QObject::tr("Object states"));
    auto* grid = new QGridLayout(&dialog);
    grid->setSpacing(10);
    for (const ShownState state : allShownStates) {
        const int row = grid->rowCount();
        auto* symbol = new QLabel;
        symbol->setPixmap(stateIcon(services.theme, state).pixmap(QSize(18, 18), dialog.devicePixelRatioF()));
        grid->addWidget(symbol, row, 0);
        grid->addWidget(plainLabel(lookOf(state).label, "heading"), row, 1);
        grid->addWidget(plainLabel(lookOf(state).help), row, 2);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    grid->addWidget(buttons, grid->rowCount(), 0, 1, 3);
    dialog.exec();
}

} // namespace

void installWindowCommands(Services& services) {
    QMainWindow& window = services.window;
    const auto add = [&](Menu menu, const char* name, const char* text, const char* keys,
                         const std::function<void()>& run) {
        return services.commands.add(menu, {name, QObject::tr(text), QKeySequence(keys)}, run);
    };
    for (const Menu menu : {Menu::File, Menu::Edit, Menu::View}) {
        services.commands.menu(menu).addSeparator();
    }
    add(Menu::File, "closeWindow", "Close Window", "Ctrl+Shift+W", [&window] { window.close(); });
    add(Menu::File, "quit", "&Quit", "Ctrl+Q", QApplication::closeAllWindows)->setMenuRole(QAction::QuitRole);
    add(Menu::Edit, "preferences", "Pre&ferences…", "Ctrl+,", [&services] {
        editPreferences(services);
    })->setMenuRole(QAction::PreferencesRole);

    installLayoutCommands(services);
    addThemeMenu(services);
    add(Menu::View, "resetLayout", "&Reset Layouts and Theme", "", [&services] {
        chooseTheme(services, "dark");
        services.docks.layouts().reset();
    });

    add(Menu::Help, "commandPalette", "&Command Palette…", "", [&services, &window] {
        showCommandPalette(*window.menuBar(),
                           [&services](const QAction& action) { explainDisabled(services, action); });
    })->setShortcuts({QKeySequence("Ctrl+Shift+P"), QKeySequence("F1")});
    add(Menu::Help, "explainStates", "Object &States", "", [&services] { explainStates(services); });
    add(Menu::Help, "about", "&About Framewalk", "", [&window] {
        QMessageBox::about(
            &window, QObject::tr("About Framewalk"),
            QObject::tr(
                "Framewalk %1\n\nA scene editor and lifecycle debugger, under the MIT licence.\nBuilt with Qt %2.")
                .arg(QApplication::applicationVersion(), qVersion()));
    })->setMenuRole(QAction::AboutRole);
    applyPreferences(services);
}

void explainDisabled(Services& services, const QAction& action) {
    const bool waits = action.property(editingMark).toBool() && services.session.isActive();
    services.notices.showStatus(
        services.session.isTrace()
            ? QObject::tr("That is not available in a trace, which has no scene. Shift+F5 closes it.")
        : waits ? QObject::tr("That would edit the scene. Stop the run first, with Shift+F5.")
                : QObject::tr("That command is not available now."));
}

} // namespace fw
