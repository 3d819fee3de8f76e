#include "tests/editor/support/play_test.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStatusBar>
#include <QTextBrowser>

namespace fw::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

using Debugger = PlayTest;

TEST_F(Debugger, PendingSaysWhatWaitsWhoAskedAndWhenItIsDue) {
    openScene(rangeScene);
    stepTo(2);
    EXPECT_THAT(rows("pendingList"),
                ElementsAre("spawn Bullet#1 under Turret | by Turret in update of frame 2 (rule 0) | frame 3 · spawn"));
    stepTo(3);
    EXPECT_THAT(rows("pendingList"), IsEmpty());
    press(Qt::CTRL | Qt::Key_F10);
    EXPECT_THAT(rows("pendingList"),
                ElementsAre("remove Bullet#1 | by Bullet#1 in update of frame 4 (rule 1) | frame 4 · delete",
                            "send \"hit\" to Switch | by Bullet#1 in update of frame 4 (rule 0) | frame 5 · events"));
    clickRow("pendingList", "send");
    EXPECT_EQ(selection().current(), "switch");
    press(Qt::Key_Return);
    EXPECT_EQ(readout(), "Frame 4 · update · call 3 of 3");
    EXPECT_EQ(selection().current(), "Bullet#1");
    press(Qt::SHIFT | Qt::Key_F11);
    EXPECT_THAT(rows("pendingList"), IsEmpty());
}

TEST_F(Debugger, CallsListsAFrameAndSaysWhatJustChanged) {
    openScene(rangeScene);
    stepTo(4);
    EXPECT_EQ(label("stepSummary"), "Bullet#1 destroyed");
    EXPECT_THAT(rows("callsList"),
                ElementsAre("update | 3 calls", "update Turret | Rules", "update Bullet#1 | Rules",
                            StartsWith("send \"hit\" to Switch | rule 0"), "remove Bullet#1 | rule 1 | → delete",
                            StartsWith("Bullet#1 marked"), "update Door | Probe", "delete",
                            "Bullet#1 destroyed | asked by Bullet#1 in update of frame 4 (rule 1)", "draw | 1 call",
                            "draw Door | Probe"));

    clickRow("callsList", "update |");
    EXPECT_EQ(rows("callsList").size(), 5U);
    clickRow("callsList", "update |");
    clickRow("callsList", "update Door");
    EXPECT_EQ(readout(), "Frame 4 · update · call 3 of 3");
    click("callsOnlySelected");
    EXPECT_THAT(rows("callsList"),
                ElementsAre("update | 3 calls", "update Door | Probe", "draw | 1 call", "draw Door | Probe"));
    click("callsOnlySelected");

    press(Qt::Key_F10);
    stepTo(6);
    click("callsOnlyChanges");
    EXPECT_EQ(label("stepSummary"), "Door, <b>Knob</b> & co disabled");
    EXPECT_THAT(rows("callsList"), ElementsAre("state", StartsWith("Door disabled"), StartsWith("<b>Knob</b>")));
    chooseForRow("callsList", "Door disabled", "Go to Cause");
    EXPECT_EQ(session().moment()->position().frame, 5);
    EXPECT_EQ(selection().current(), "switch");
    click("callsOnlyChanges");
    click("callsIdlePhases");
    EXPECT_THAT(rows("callsList"), Contains("keyRelease"));
}

TEST_F(Debugger, LogShowsPrintsAndLeadsToTheirMoment) {
    openScript("function update(self)\n  print('tick ' .. world.frame())\nend");
    stepTo(3);
    showDock("log");
    EXPECT_EQ(rows("logList").size(), 3U);
    type("logSearch", "TICK 2");
    EXPECT_THAT(rows("logList"), ElementsAre("tick 2 | hero.lua:2 | Hero · frame 2 · update"));
    clickRow("logList", "tick 2");
    EXPECT_EQ(session().moment()->position().frame, 2);

    int line = 0;
    const QObject context;
    QObject::connect(&services().navigator, &Navigator::scriptRevealed, &context,
                     [&](const ScriptPlace& place) { line = place.line; });
    chooseForRow("logList", "tick 2", "Show Source");
    EXPECT_EQ(line, 2);
}

TEST_F(Debugger, TheLogOutlastsStopUntilTheNextRun) {
    openScript("function update(self)\n  print('tick ' .. world.frame())\nend");
    stepTo(3);
    press(Qt::SHIFT | Qt::Key_F5);
    showDock("log");
    type("logSearch", "tick 2");
    EXPECT_THAT(rows("logList"), ElementsAre("tick 2 | hero.lua:2 | Hero · frame 2 · update"));
    EXPECT_TRUE(child<QWidget>("logNote").isVisible());
    clickRow("logList", "tick 2");
    EXPECT_EQ(child<QPlainTextEdit>("scriptText").textCursor().blockNumber(), 1);
    EXPECT_EQ(selection().current(), "hero");

    stepTo(1);
    showDock("log");
    EXPECT_THAT(rows("logList"), IsEmpty());
    EXPECT_FALSE(child<QWidget>("logNote").isVisible());
}

TEST_F(Debugger, AScriptsCallLeadsToItsFunction) {
    openScript("-- function update(self) is below\nfunction init() end\nfunction update() end");
    showDock("calls");
    stepTo(1);
    chooseForRow("callsList", "update Hero", "Show Source");
    EXPECT_EQ(child<QPlainTextEdit>("scriptText").textCursor().blockNumber(), 2);
}

TEST_F(Debugger, ARunLeavesThePrefabThatIsOpen) {
    openScene(rangeScene);
    document().setScope("Bullet");
    selection().select("bullet");
    stepTo(1);
    EXPECT_EQ(document().scope(), "");
    EXPECT_FALSE(selection().contains("bullet"));
}

TEST_F(Debugger, WithAPrefabOpenASceneObjectIsNotTakenForASpawn) {
    openScene(rangeScene);
    stepTo(1);
    services().navigator.revealProperty({"Bullet", "bullet"});
    selection().select("door");
    waitUntil([&] {
        return std::ranges::any_of(window().findChildren<QLabel*>(), [](const QLabel* it) {
            return it->isVisible() && it->text().startsWith("The prefab Bullet is open");
        });
    });
    EXPECT_TRUE(services().commands.find("leavePrefab")->isEnabled());
}

TEST_F(Debugger, CallsTellsAnObjectsScriptsApartAndShowsNoFloatNoise) {
    folder.write("npc.lua", "function update(self) self.object.position = vec(7.9000006, 0, 0) end");
    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "npc", "components": [
        {"type": "Script", "file": "npc.lua"}, {"type": "Script", "id": "walk", "source": "function update() end"},
        {"type": "Script", "source": "function update() end"}]}]})");
    stepTo(1);
    showDock("calls");
    EXPECT_THAT(rows("callsList"),
                testing::IsSupersetOf({HasSubstr("Script npc.lua"), HasSubstr("Script walk"), HasSubstr("Script [2]"),
                                       HasSubstr("move npc to (7.9, 0, 0)")}));
}

TEST_F(Debugger, WhyExplainsTheSelectionWithLinksThatLeadThereAndBack) {
    openScene(rangeScene);
    stepTo(7);
    selection().select("knob");
    press(Qt::Key_F7);
    QApplication::processEvents();
    auto& text = child<QTextBrowser>("whyText");
    EXPECT_THAT(text.toPlainText().toStdString(), testing::AllOf(HasSubstr("<b>Knob</b> & co"), HasSubstr("Switch")));

    const auto clickOn = [&](const QString& words) {
        QTextCursor cursor = text.document()->find(words);
        ASSERT_FALSE(cursor.isNull()) << text.toPlainText().toStdString();
        cursor.setPosition(cursor.selectionStart() + 2);
        text.setTextCursor(cursor);
        QTest::mouseClick(text.viewport(), Qt::LeftButton, {}, text.cursorRect(cursor).center());
    };
    clickOn("frame 5");
    EXPECT_EQ(session().moment()->position().frame, 5);
    click("whyBack");
    EXPECT_EQ(readout(), "Frame 7 · end");
    EXPECT_EQ(selection().current(), "knob");
    clickOn("Door");
    EXPECT_EQ(selection().current(), "door");
}

TEST_F(Debugger, BreakpointsStopARunBothWays) {
    openScene(rangeScene);
    showDock("breakpoints");
    const auto choose = [&](const char* box, const QString& text) {
        auto& found = child<QComboBox>(box);
        for (int index = 0; index < found.count() && found.currentText() != text; ++index) {
            QTest::keyClick(&found, Qt::Key_Down);
        }
        EXPECT_EQ(found.currentText(), text);
    };
    choose("breakSubject", "update");
    choose("breakScope", "every Bullet");
    click("addBreakpoint");
    selection().select("door");
    press(Qt::Key_F9);
    ASSERT_EQ(rows("breakpointList").size(), 2U);
    const auto run = [&](const QKeySequence& keys) {
        press(keys);
        waitForReplay();
        return readout();
    };
    stepTo(1);
    EXPECT_EQ(run(Qt::Key_F8), "Frame 3 · update · call 2 of 3");
    EXPECT_EQ(selection().current(), "Bullet#1");
    EXPECT_THAT(rows("breakpointList").front(), HasSubstr("stopped here"));
    EXPECT_EQ(run(Qt::Key_F8), "Frame 4 · update · call 2 of 3");
    EXPECT_EQ(run(Qt::Key_F8), "Frame 6 · state · done");
    EXPECT_EQ(run(Qt::SHIFT | Qt::Key_F8), "Frame 4 · update · call 2 of 3");

    clickRow("breakpointList", "update");
    press(Qt::Key_Delete);
    EXPECT_EQ(session().breakpoints().size(), 1U);
    EXPECT_NE(document().find("door"), nullptr);
    session().seekFrame(1);
    press(Qt::Key_F5);
    waitUntil([&] { return session().mode() == PlaySession::Mode::Paused; });
    EXPECT_EQ(readout(), "Frame 6 · state · done");

    press(Qt::Key_F8);
    EXPECT_EQ(readout(), "Running to a breakpoint");
    click("cancelReplay");
    EXPECT_EQ(session().mode(), PlaySession::Mode::Paused);
}

TEST_F(Debugger, ABreakpointOnAMisspeltPropertyIsRefused) {
    openScene(rangeScene);
    showDock("breakpoints");
    child<QComboBox>("breakKind").setCurrentText("Change of");
    for (const char* property : {"Spin.speed", "Spin.sped"}) {
        child<QComboBox>("breakSubject").setCurrentText(property);
        click("addBreakpoint");
        EXPECT_EQ(session().breakpoints().size(), 1U) << property;
    }
    EXPECT_THAT(window().statusBar()->currentMessage().toStdString(), HasSubstr(R"(did you mean "speed"?)"));
}

} // namespace
} // namespace fw::test
