#include "editor/shell/dock_tabs.h"
#include "tests/editor/support/play_test.h"

#include <QApplication>
#include <QDockWidget>
#include <QWindow>

namespace fw::test {
namespace {

class WindowLayouts : public PlayTest {
protected:
    WindowLayouts() {
        window().resize(1366, 728);
        trigger("resetLayout");
        openScript("function update(self)\n  self.a = 1\n  self.b = 2\nend\n");
    }

    /// The panels that the user can see, in the order in which they were added.
    std::string inView() {
        QApplication::processEvents();
        QStringList names;
        for (const QDockWidget* dock : services().docks.all()) {
            if (isDockInView(dock)) {
                names << dock->objectName();
            }
        }
        return (names.join(' ') + (viewport().isVisible() ? " viewport" : "")).toStdString();
    }

    QWidget& viewport() { return child<QWidget>("viewport"); }
    void editScript() { services().navigator.revealScript({.file = {"hero.lua"}}); }

    static constexpr auto editing = "scene project inspector problems viewport";
    static constexpr auto scripting = "scene project script inspector problems";
    static constexpr auto debugging = "scene inspector timeline calls pending viewport";
};

TEST_F(WindowLayouts, FollowTheUserFromEditingToAScriptToARunAndBack) {
    EXPECT_EQ(inView(), editing);
    const QSize room = viewport().size();
    editScript();
    EXPECT_EQ(inView(), scripting);
    EXPECT_TRUE(child<QAction>("scriptLayout").isChecked());
    EXPECT_GE(child<QDockWidget>("script").width(), room.width());
    EXPECT_GE(child<QDockWidget>("script").height(), room.height());

    press(Qt::Key_F5);
    EXPECT_EQ(inView(), debugging);
    EXPECT_TRUE(viewport().hasFocus());
    press(QKeySequence("Shift+F5"));
    EXPECT_EQ(inView(), scripting);

    child<QDockWidget>("script").close();
    EXPECT_EQ(inView(), editing);
    EXPECT_EQ(viewport().size(), room);
}

TEST_F(WindowLayouts, SteppingLinesShowsTheScriptBesideTheViewportWhichThenStaysPut) {
    press(Qt::Key_F12);
    waitForReplay();
    EXPECT_EQ(inView(), "scene script timeline calls pending stack viewport");
    const QRect place(viewport().mapTo(&window(), QPoint()), viewport().size());
    for (const auto key : {Qt::Key_F12, Qt::Key_F10, Qt::Key_F12, Qt::Key_F6}) {
        press(key);
        waitForReplay();
        QApplication::processEvents();
        EXPECT_EQ(QRect(viewport().mapTo(&window(), QPoint()), viewport().size()), place);
    }
    trigger("stop");
    EXPECT_EQ(inView(), editing);
}

TEST_F(WindowLayouts, TheViewportComesBackForAnOpenedSceneOrWhenTheScriptPaneFloats) {
    editScript();
    ASSERT_TRUE(services().openers.open(document().path()));
    EXPECT_EQ(inView(), editing);

    auto& pane = child<QDockWidget>("script");
    trigger("scriptLayout");
    pane.setFloating(true);
    EXPECT_EQ(inView(), std::string(scripting) + " viewport");
    trigger("editLayout");
    EXPECT_EQ(inView(), editing);
    trigger("scriptLayout");
    EXPECT_TRUE(pane.isFloating() && pane.isVisible());
    pane.setFloating(false);
    EXPECT_EQ(inView(), scripting);
}

TEST_F(WindowLayouts, ASwitchWaitsUntilTheMouseButtonIsUp) {
    const QPoint place = viewport().mapTo(&window(), viewport().rect().center());
    QTest::mousePress(window().windowHandle(), Qt::LeftButton, {}, place);
    trigger("stepFrame");
    EXPECT_EQ(inView(), editing);
    QTest::mouseRelease(window().windowHandle(), Qt::LeftButton, {}, place);
    waitUntil([&] { return inView() != editing; });
    EXPECT_EQ(inView(), debugging);
}

TEST_F(WindowLayouts, APanelThatIsCalledUpWhileEditingGoesAgainWithTheScene) {
    const int height = viewport().height();
    showDock("why");
    EXPECT_EQ(inView(), "scene project inspector why viewport");
    trigger("new");
    EXPECT_EQ(inView(), editing);
    EXPECT_EQ(viewport().height(), height);
}

TEST_F(WindowLayouts, EachIsRememberedByItself) {
    press(QKeySequence("Ctrl+2"));
    press(QKeySequence("Ctrl+3"));
    child<QDockWidget>("inspector").close();
    press(QKeySequence("Ctrl+1"));
    trigger("show:timeline");
    ASSERT_TRUE(window().close());

    reopenWindow();
    EXPECT_EQ(inView(), "scene project inspector timeline viewport");
    trigger("debugLayout");
    EXPECT_EQ(inView(), "scene timeline calls pending viewport");
    trigger("scriptLayout");
    EXPECT_EQ(inView(), scripting);
}

TEST_F(WindowLayouts, OneThatIsUnreadableOrOfTheFirstReleaseGivesWayToTheDefault) {
    trigger("debugLayout");
    settings.setValue("window/layout", window().saveState());
    settings.setValue("layouts/edit", QByteArray("no layout"));
    reopenWindow();
    EXPECT_EQ(inView(), editing);
}

} // namespace
} // namespace fw::test
