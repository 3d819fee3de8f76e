#include "editor/model/edits/prefab_edits.h"
#include "editor/panels/bugs/bugs_panel.h"
#include "tests/editor/support/play_test.h"

#include <framewalk/scene_file.h>

#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

namespace fw::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class FindBugs : public PlayTest {
protected:
    /// The rig follows the car in that callback. In `update` it comes first, and so lags.
    void openChase(const std::string& callback, const std::string& members = {}, const std::string& objects = {}) {
        openScene(R"({"format": "framewalk-scene", "version": 1, )" + members + R"("objects": [
            {"id": "rig", "name": "<b>Rig</b>", "components": [{"type": "Script", "source": "function )" +
                  callback +
                  R"((self)\n self.object.position = world.find('car').position\nend"}]},
            {"id": "car", "components": [{"type": "Script",
             "source": "function update(self) self.object.position = {world.frame(), 0, 0} end"}]})" +
                  objects + "]}");
    }

    void waitForSearch() {
        waitUntil([&] { return child<QPushButton>("startBugSearch").text() != "Cancel"; });
        QApplication::processEvents();
    }

    void search() {
        trigger("findBugs");
        waitForSearch();
    }

    [[nodiscard]] std::string page(const QString& name) {
        return child<QTextBrowser>(name).toPlainText().toStdString();
    }

    void followLink(const QString& text) {
        auto& view = child<QTextBrowser>("bugDetails");
        QTextCursor found = view.document()->find(text);
        while (!found.isNull() && !found.charFormat().isAnchor()) {
            found = view.document()->find(text, found);
        }
        ASSERT_FALSE(found.isNull()) << text.toStdString() << " is no link in " << page("bugDetails");
        found.setPosition(found.selectionStart() + 1);
        view.setTextCursor(found);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect(found).center());
        waitForReplay();
    }

    void accept(const QString& reason) {
        QTimer::singleShot(0, &window(), [&] {
            auto& field = child<QLineEdit>("acceptReason");
            QTest::keyClicks(&field, "  ");
            QTest::keyClick(&field, Qt::Key_Return);
            EXPECT_TRUE(field.isVisible()) << "a blank reason is refused";
            QTest::keyClicks(&field, reason);
            QTest::keyClick(&field, Qt::Key_Return);
        });
        click("acceptFinding");
    }

    [[nodiscard]] bool isInFront(const QString& dock) {
        QTest::qWait(20);
        return !services().docks.find(dock)->visibleRegion().isEmpty();
    }
};

TEST_F(FindBugs, AFindingExplainsItselfInASmallWindow) {
    window().resize(1366, 728);
    openChase("update");
    search();
    EXPECT_THAT(rows("bugList"), ElementsAre(AllOf(HasSubstr("<b>Rig</b>"), HasSubstr("frame 1"))));
    EXPECT_THAT(label("bugStatus"), StartsWith("1 bug"));
    EXPECT_THAT(page("bugDetails"), AllOf(HasSubstr("<b>Rig</b>, car"), HasSubstr("Cure")));
    EXPECT_EQ(child<QTextBrowser>("bugDetails").verticalScrollBar()->maximum(), 0);
    EXPECT_TRUE(child<QWidget>("bugCoverage").isVisible());

    followLink("car");
    EXPECT_EQ(selection().current(), "car");
    followLink("<b>Rig</b>[0]:2");
    EXPECT_TRUE(isInFront("script"));
}

TEST_F(FindBugs, AFindingOfAnotherSceneLeadsIntoTheRunAndNotToANamesake) {
    openChase("update");
    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "rig", "name": "Logo", "components": [
        {"type": "Script", "source": "function update() world.loadScene('scene.json') end"}]}]})",
              "title.json");
    search();
    EXPECT_THAT(rows("bugList"),
                ElementsAre(AllOf(HasSubstr("<b>Rig</b>"), HasSubstr("scene.json"), Not(HasSubstr("Logo")))));
    followLink("<b>Rig</b>");
    ASSERT_TRUE(session().isActive());
    const Moment& moment = *session().moment();
    EXPECT_EQ(moment.info(moment.find(selection().current())).name, "<b>Rig</b>");
}

TEST_F(FindBugs, WithNothingFoundItSaysWhatWasSearched) {
    openChase("endStep");
    search();
    EXPECT_THAT(rows("bugList"), IsEmpty());
    EXPECT_TRUE(child<QWidget>("bugCoverage").isVisible());
    EXPECT_THAT(page("bugCoverage"), AllOf(StartsWith("Not searched"), HasSubstr("Searched"), HasSubstr("120")));
}

TEST_F(FindBugs, AClickGoesToTheMomentAndKeepsThePanelInFront) {
    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "idle"},
        {"id": "bomb", "name": "Bomb", "components": [{"type": "Script",
         "source": "function update() if world.frame() == 3 then error('boom') end end"}]}]})");
    search();
    clickRow("bugList", "");
    waitForReplay();
    EXPECT_EQ(readout(), "Frame 3 · update · call 1 of 1");
    EXPECT_EQ(selection().current(), "bomb");
    EXPECT_TRUE(isInFront(bugsDockName)) << "though the run has an error";

    const Player* opened = session().player();
    session().seekFrame(1);
    followLink("Frame");
    EXPECT_EQ(readout(), "Frame 3 · update · call 1 of 1");
    EXPECT_EQ(session().player(), opened);
}

TEST_F(FindBugs, ARaceShowsItsTwoRunsSideBySide) {
    openChase("update");
    search();
    clickRow("bugList", "");
    EXPECT_THAT(rows("firstValues"), ElementsAre("position = (0, 0, 0) | <b>Rig</b>"));
    EXPECT_THAT(rows("secondValues"), ElementsAre("position = (1, 0, 0) | <b>Rig</b>"));
    EXPECT_THAT(rows("firstCalls"), ElementsAre(StartsWith("update <b>Rig"), StartsWith("update car")));
    EXPECT_THAT(rows("secondCalls"), ElementsAre(StartsWith("update car"), StartsWith("update <b>Rig")));
    click("secondDebug");
    waitForReplay();
    EXPECT_EQ(readout(), "Frame 1 · update · call 1 of 2");
    session().step(Step::Frame);
    EXPECT_EQ(positionOf("rig").x, 1);
    EXPECT_TRUE(child<QWidget>("runCaveat").isVisible());
    session().replayWithEdits();
    waitForReplay();
    EXPECT_EQ(positionOf("rig").x, 0);
    EXPECT_FALSE(child<QWidget>("runCaveat").isVisible());
}

TEST_F(FindBugs, TwoFrameRatesAreComparedAtTheSameTimeAndLeaveTheInputAsItWas) {
    openScript(R"(function onKeyPress(self) self.speed = 0 end
        function update(self, dt)
          if self.speed then
            self.speed = self.speed + 0.5
            self.object.position.x = self.object.position.x + self.speed * dt
          end
        end)");
    stepTo(9);
    session().tapKey("A");
    stepTo(12);
    const Recording played = session().player()->setup().recording;
    search();
    clickRow("bugList", "Depends on the frame rate");
    EXPECT_THAT(label("firstTitle"), HasSubstr("30"));
    EXPECT_THAT(label("secondTitle"), HasSubstr("120"));
    EXPECT_NE(rows("firstValues"), rows("secondValues"));
    click("secondDebug");
    waitForReplay();
    EXPECT_EQ(session().player()->setup().scene.settings.frameRate, 120);
    EXPECT_NE(session().player()->setup().recording, played);

    EXPECT_EQ(session().setupWithEdits().recording, played);
    session().replayWithEdits();
    waitForReplay();
    EXPECT_EQ(session().player()->setup().scene.settings.frameRate, 60);
    EXPECT_EQ(session().player()->setup().recording, played);
}

TEST_F(FindBugs, AcceptingIsOneUndoStepAlsoDuringARun) {
    openChase("update");
    search();
    const auto found = rows("bugList");
    stepTo(2);
    accept("It is meant to <i>trail");
    EXPECT_THAT(rows("bugList"), ElementsAre(EndsWith("| It is meant to <i>trail | accepted")));
    EXPECT_THAT(label("bugStatus"), HasSubstr("1 accepted"));
    EXPECT_FALSE(child<QWidget>("bugsOutdated").isVisible());
    EXPECT_TRUE(session().isActive());
    EXPECT_THAT(sceneText(document().snapshot(), registry), HasSubstr(R"("reason": "It is meant to <i>trail")"));

    trigger("undo");
    EXPECT_EQ(rows("bugList"), found);
    EXPECT_FALSE(document().isModified());
    trigger("redo");
    search();
    EXPECT_THAT(rows("bugList"), ElementsAre(EndsWith("accepted")));
    click("removeAcceptance");
    EXPECT_EQ(rows("bugList"), found);
    EXPECT_THAT(document().accepted(), IsEmpty());
}

TEST_F(FindBugs, AnErrorThatWasListedUnderAFindingStaysWhenThatIsAccepted) {
    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [
        {"id": "rig", "components": [{"type": "Script", "source":
         "function update(self)\n self.object.position = world.find('car').position\n if world.frame() == 9 then error('boom') end\nend"}]},
        {"id": "car", "components": [{"type": "Script",
         "source": "function update(self) self.object.position = {world.frame(), 0, 0} end"}]}]})");
    search();
    ASSERT_THAT(rows("bugList"), ElementsAre(StartsWith("Race")));
    EXPECT_THAT(page("bugDetails"), HasSubstr("boom"));
    accept("Trails");
    const auto accepted = rows("bugList");
    EXPECT_THAT(accepted, ElementsAre(StartsWith("Error"), EndsWith("accepted")));
    EXPECT_EQ(label("bugStatus"), "1 bug found, 1 accepted.");
    search();
    EXPECT_EQ(rows("bugList"), accepted);
}

TEST_F(FindBugs, SearchesATraceAndOpensAFindingAtItsMomentAndLine) {
    folder.write("orc.toy", "one\ntwo\nthree\n");
    ASSERT_TRUE(services().openers.open(folder.write("toy.jsonl", R"({"kind": "profile", "folder": "."}
{"frame": 0, "kind": "transition", "transition": "created", "object": "o1", "name": "Orc"}
{"frame": 4, "kind": "call", "call": "Tick", "object": "idle"}
{"frame": 4, "kind": "call", "call": "Tick", "object": "o1", "seq": 0}
{"frame": 4, "kind": "error", "message": "boom", "object": "o1", "by": 0, "source": "orc.toy:2"}
{"frame": 5, "kind": "call", "call": "Tick", "object": "idle"})")));
    Source shown;
    QObject::connect(&services().navigator, &Navigator::gameSourceRevealed, [&](const Source& it) { shown = it; });
    search();
    EXPECT_THAT(rows("bugList"), ElementsAre(HasSubstr("Orc · frame 4")));
    EXPECT_THAT(page("bugCoverage"), HasSubstr("need not repeat"));
    EXPECT_FALSE(child<QWidget>("acceptFinding").isVisible());
    clickRow("bugList", "");
    EXPECT_EQ(session().moment()->position(), (Position{4, 0, 1}));
    EXPECT_EQ(selection().current(), "o1");
    EXPECT_EQ(shown.text(), "orc.toy:2");

    trigger("findBugs");
    session().stop(); // The search must not outlast the history.
    QTest::qWait(20);
    EXPECT_EQ(label("bugStatus"), "");
}

TEST_F(FindBugs, AStaleAcceptanceIsANoteAndCanBeRemoved) {
    openChase("update", R"("accepted": [{"code": "race", "objects": ["gone"], "reason": "Old"}], )");
    search();
    ASSERT_THAT(rows("bugList"), ElementsAre(Not(EndsWith("note")), EndsWith("note")));
    QTest::keyClick(&child<QWidget>("bugList"), Qt::Key_Down);
    click("removeAcceptance");
    EXPECT_EQ(document().undoStack().undoText(), "Remove acceptance of race: Old");
    EXPECT_THAT(document().accepted(), IsEmpty());
    EXPECT_EQ(rows("bugList").size(), 1U);
    trigger("undo");
    EXPECT_EQ(rows("bugList").size(), 2U);
}

TEST_F(FindBugs, APrefabFilesTabOffersOnlyWhatItsFileKeeps) {
    const auto file = openScene(R"({"format": "framewalk-prefab", "version": 1, "objects": [
        {"id": "coin", "components": [{"type": "Script", "source": "function update() error('boom') end"}]}]})",
                                "Coin.json");
    search();
    ASSERT_THAT(rows("bugList"), Not(IsEmpty()));
    EXPECT_FALSE(child<QWidget>("acceptFinding").isVisible());
    EXPECT_FALSE(child<QAction>("sceneSettings").isEnabled());
    EXPECT_FALSE(child<QWidget>("bugsOutdated").isVisible());

    ASSERT_TRUE(duplicatePrefab(document(), "Coin", "Spare"));
    trigger("save");
    reopenWindow();
    ASSERT_TRUE(services().openers.open(file));
    EXPECT_NE(document().findPrefab("Spare"), nullptr) << "although nothing names it";
}

TEST_F(FindBugs, SaysWhenTheSceneOrAScriptWasEditedSince) {
    openScript("function update() end");
    search();
    const QWidget& outdated = child<QWidget>("bugsOutdated");
    EXPECT_FALSE(outdated.isVisible());
    trigger("addCapsule");
    EXPECT_TRUE(outdated.isVisible());
    trigger("undo");
    EXPECT_FALSE(outdated.isVisible());
    ASSERT_TRUE(services().scripts.write("hero.lua", "function endStep() end"));
    EXPECT_TRUE(outdated.isVisible());
    search();
    EXPECT_FALSE(outdated.isVisible());
}

TEST_F(FindBugs, ALongSearchLeavesTheWindowUsableAndCanBeCancelled) {
    openChase("endStep");
    showDock(bugsDockName);
    type("bugFrames", "1000000");
    click("startBugSearch");
    stepTo(2);
    EXPECT_THAT(label("bugStatus"), HasSubstr("Searching"));
    waitUntil([&] { return child<QProgressBar>("bugProgress").value() > 0; });
    click("startBugSearch");
    waitForSearch();
    EXPECT_THAT(label("bugStatus"), HasSubstr("ancelled"));

    click("startBugSearch");
    openChase("update");
    QTest::qWait(20);
    EXPECT_EQ(label("bugStatus"), "");

    showDock(bugsDockName);
    type("bugFrames", "1000000");
    click("startBugSearch");
    reopenWindow();
}

} // namespace
} // namespace fw::test
