#include "editor/model/session/play_session.h"
#include "tests/editor/support/tree_test.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QProcess>
#include <QSpinBox>
#include <QStatusBar>
#include <QTimer>

namespace fw::test {
namespace {

using Window = TreeTest;

void collectMenuActions(const QWidget& menu, QSet<QAction*>& found) {
    for (QAction* action : menu.actions()) {
        found.insert(action);
        if (action->menu() != nullptr) {
            collectMenuActions(*action->menu(), found);
        }
    }
}

TEST_F(Window, EveryShortcutIsInAMenuAndMeansOneThing) {
    QSet<QAction*> inMenus;
    collectMenuActions(*window().menuBar(), inMenus);
    QMap<QKeySequence, QString> owners;
    for (QAction* title : window().menuBar()->actions()) {
        owners.insert(QKeySequence::mnemonic(title->text()), title->text());
    }
    for (QAction* action : window().findChildren<QAction*>()) {
        const bool local = !inMenus.contains(action) && action->shortcutContext() != Qt::WindowShortcut;
        for (const QKeySequence& keys : local ? QList<QKeySequence>() : action->shortcuts()) {
            EXPECT_TRUE(inMenus.contains(action)) << action->text().toStdString();
            EXPECT_EQ(owners.value(keys).toStdString(), "") << "clashes with " << action->text().toStdString();
            owners.insert(keys, action->text());
        }
    }
    EXPECT_GT(owners.size(), 40);
}

TEST_F(Window, EveryControlHasANameForScreenReaders) {
    trigger("example:turret.json");
    clickRow("Turret");
    QApplication::processEvents();
    int checked = 0;
    for (QWidget* widget : window().findChildren<QWidget*>()) {
        const bool isControl =
            qobject_cast<QAbstractButton*>(widget) != nullptr || widget->focusPolicy() != Qt::NoFocus;
        const bool isQtsOwn = widget->objectName().startsWith("qt_") ||
                              widget->parentWidget()->focusPolicy() != Qt::NoFocus ||
                              qobject_cast<QTabBar*>(widget) != nullptr || widget->window() != &window();
        if (isControl && !isQtsOwn && widget->focusProxy() == nullptr) {
            ++checked;
            EXPECT_FALSE(QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                << widget->metaObject()->className() << ' ' << widget->objectName().toStdString() << " in "
                << widget->parentWidget()->metaObject()->className();
        }
    }
    EXPECT_GT(checked, 30);
}

TEST_F(Window, FitsASmallScreenWhileEditingAndPlaying) {
    trigger("example:turret.json");
    clickRow("Turret");
    for (int steps = 0; steps < 3; ++steps) {
        QApplication::processEvents();
        EXPECT_LE(window().minimumSizeHint().width(), 1200);
        EXPECT_LE(window().minimumSizeHint().height(), 660);
        press(Qt::Key_F10);
    }
}

TEST_F(Window, ThePaletteRunsACommandByAFewWords) {
    press(QKeySequence("Ctrl+Shift+P"));
    QLineEdit* field = child<QDialog>("commandPalettePopup").findChild<QLineEdit*>();
    QTest::keyClicks(field, "add sph");
    QTest::keyClick(field, Qt::Key_Return);
    EXPECT_TRUE(QTest::qWaitFor([&] { return outline() == "Sphere"; }, 60'000));
}

TEST_F(Window, ThePaletteFindsExamplesByTheirHeading) {
    press(Qt::Key_F1);
    QLineEdit* field = child<QDialog>("commandPalettePopup").findChild<QLineEdit*>();
    QTest::keyClicks(field, "find the bug");
    QTest::keyClick(field, Qt::Key_Return);
    EXPECT_TRUE(QTest::qWaitFor([&] { return document().name().startsWith("bug-"); }, 60'000));
}

TEST_F(Window, SaysWhyAnEditDoesNothingDuringARun) {
    openScene(sceneJson(R"({"id": "crate"})"));
    press(Qt::Key_F10);
    clickRow("crate");
    QStatusBar& status = *window().statusBar();
    for (const char* keys : {"Ctrl+D", "F2"}) {
        status.clearMessage();
        press(QKeySequence(keys));
        EXPECT_TRUE(status.currentMessage().contains("Stop the run")) << keys;
    }
    status.clearMessage();
    press(Qt::Key_F1);
    QLineEdit* field = child<QDialog>("commandPalettePopup").findChild<QLineEdit*>();
    QTest::keyClicks(field, "add sph");
    QTest::keyClick(field, Qt::Key_Return);
    EXPECT_TRUE(status.currentMessage().contains("Stop the run"));
    EXPECT_EQ(outline(), "crate");
}

TEST_F(Window, RemembersItsLayoutThemeAndSizeUntilReset) {
    const auto dock = [&]() -> QDockWidget& { return child<QDockWidget>("scene"); };
    window().resize(1300, 700);
    window().addDockWidget(Qt::RightDockWidgetArea, &dock());
    child<QDockWidget>("history").close();
    trigger("lightTheme");
    QApplication::processEvents();
    ASSERT_TRUE(window().close());

    reopenWindow();
    EXPECT_EQ(window().size(), QSize(1300, 700));
    EXPECT_EQ(window().dockWidgetArea(&dock()), Qt::RightDockWidgetArea);
    EXPECT_TRUE(child<QDockWidget>("history").isHidden());
    EXPECT_EQ(services().theme.kind(), ThemeKind::Light);

    child<QDockWidget>("inspector").setFloating(true);
    trigger("resetLayout");
    EXPECT_FALSE(child<QDockWidget>("inspector").isFloating());
    EXPECT_EQ(window().dockWidgetArea(&dock()), Qt::LeftDockWidgetArea);
    EXPECT_FALSE(child<QDockWidget>("history").isHidden());
    EXPECT_EQ(services().theme.kind(), ThemeKind::Dark);
}

TEST_F(Window, PreferencesTakeEffectAndLast) {
    EXPECT_EQ(services().session.budgetBytes(), History::defaultBudgetBytes);
    QTimer::singleShot(0, [this] {
        child<QSpinBox>("historyBudget").setValue(64);
        child<QDialog>("preferencesDialog").accept();
    });
    trigger("preferences");
    EXPECT_EQ(services().session.budgetBytes(), 64U << 20U);
    reopenWindow();
    EXPECT_EQ(services().session.budgetBytes(), 64U << 20U);
}

TEST(EditorCommand, SaysWhatItLacks) {
    auto environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    for (const auto& [arguments, message] :
         {std::pair{QStringList{"nowhere.json"}, "nowhere.json: error: there is no such file"},
          std::pair{QStringList{}, "needs a display"}}) {
        QProcess editor;
        editor.setProcessEnvironment(environment);
        editor.start(QCoreApplication::applicationDirPath() + "/framewalk", arguments);
        ASSERT_TRUE(editor.waitForFinished());
        EXPECT_EQ(editor.exitCode(), 1);
        EXPECT_THAT(editor.readAllStandardError().toStdString(), testing::HasSubstr(message));
    }
}

} // namespace
} // namespace fw::test
