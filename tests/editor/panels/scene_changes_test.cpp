#include "tests/editor/support/play_test.h"

#include <QComboBox>
#include <QMenu>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

namespace fw::test {
namespace {

class SceneChangePanels : public PlayTest {
protected:
    /// The title's task loads the level in that frame. Both scenes have a `hero`.
    void openTitle(int frame) {
        folder.write("level.json", R"({"format": "framewalk-scene", "version": 1, "objects": [
            {"id": "hero", "name": "Diver", "components": [{"type": "Script",
             "source": "function init()\n print('splash')\nend"}]}]})");
        openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [
            {"id": "hero", "name": "Logo", "components": [{"type": "Script",
             "source": "function init() world.start(function() world.waitFrames()" +
                  std::to_string(frame) + R"() world.loadScene('level.json') end) end"}]}]})");
        selection().select("hero");
    }

    [[nodiscard]] std::string whyText() {
        showDock("why");
        return child<QTextBrowser>("whyText").toPlainText().toStdString();
    }
};

TEST_F(SceneChangePanels, PendingHasTheWaitTheChangeAndAnEdit) {
    openTitle(2);
    stepTo(1);
    showDock("pending");
    EXPECT_THAT(rows("pendingList"), testing::ElementsAre(testing::StartsWith("wait 2 frames | by Logo")));
    stepTo(2);
    session().request({.kind = ActionKind::Set, .target = "hero", .position = DVec3(1, 2, 3)});
    EXPECT_THAT(rows("pendingList"),
                testing::ElementsAre(testing::StartsWith("set Logo's position to (1, 2, 3) | by you"),
                                     testing::AllOf(testing::StartsWith("load the scene level.json | by Logo"),
                                                    testing::EndsWith("frame 3 · spawn"))));
    showDock("input");
    EXPECT_EQ(label("liveEdits"), "1, the last: set Logo's position to (1, 2, 3)");
}

TEST_F(SceneChangePanels, WhyFollowsTheIdFromCheckpointsOnBothSidesOfTheChange) {
    openTitle(250);
    stepTo(1);
    for (int frame = 2; frame <= 450; ++frame) {
        session().step(Step::Frame);
    }
    session().setBudgetBytes(1);
    ASSERT_GT(session().history()->firstFrame(), 400);
    for (const FrameNumber frame : {400, 240, 260}) {
        session().seekFrame(frame);
        waitForReplay();
        EXPECT_THAT(whyText(), testing::HasSubstr(frame > 250 ? "It came with the scene level.json. Logo asked"
                                                              : "Logo is enabled"));
    }
}

TEST_F(SceneChangePanels, ALineOfTheKeptLogOpensTheSceneThatHoldsItsScript) {
    openTitle(1);
    stepTo(2);
    session().stop();
    showDock("log");
    clickRow("logList", "splash");
    EXPECT_EQ(document().path().filename(), "level.json");
    EXPECT_EQ(child<QPlainTextEdit>("scriptText").textCursor().block().text(), " print('splash')");
    EXPECT_THAT(rows("logList"), testing::SizeIs(1));
}

TEST_F(SceneChangePanels, TheKeptLogStillShowsItsLastLineInAShorterPanel) {
    openScript("function update() print(world.frame()) end");
    stepTo(40);
    showDock("log");
    ASSERT_THAT(rows("logList"), testing::SizeIs(40));
    auto& list = child<RowList>("logList");
    session().stop();
    list.setFixedHeight(45);
    QTest::qWait(50);
    EXPECT_GT(list.verticalScrollBar()->maximum(), 30);
    EXPECT_EQ(list.verticalScrollBar()->value(), list.verticalScrollBar()->maximum());
}

TEST_F(SceneChangePanels, WhyGivesTheCauseOfAnEndBeforeHowTheSceneCame) {
    openTitle(1);
    stepTo(3);
    session().request({.kind = ActionKind::Remove, .target = "hero"});
    stepTo(5);
    EXPECT_THAT(whyText(), testing::ContainsRegex("Diver was destroyed.*remove.*It came with the scene level.json"));
}

TEST_F(SceneChangePanels, AnEarlierScenesPrefabsAreStillOfferedUnlessTheNameIsTakenOver) {
    folder.write("level.json", R"({"format": "framewalk-scene", "version": 1, "objects": [],
        "prefabs": {"Gem": [{"id": "ruby"}]}})");
    openScene(R"({"format": "framewalk-scene", "version": 1,
        "prefabs": {"Coin": [{"id": "coin"}], "Gem": [{"id": "opal"}]},
        "objects": [{"id": "door", "components": [{"type": "Rules", "rules": [
            {"on": "update", "do": "loadScene", "scene": "level.json"}]}]}]})");
    stepTo(3);
    session().request({.kind = ActionKind::LoadScene});
    stepTo(200);
    session().setBudgetBytes(1); // The history then no longer holds the first scene's frames.
    ASSERT_GT(session().history()->firstFrame(), 5);
    showDock("input");
    const auto& offered = child<QComboBox>("inputPrefab");
    ASSERT_EQ(offered.count(), 2);
    EXPECT_EQ(offered.itemText(1), "Coin");
    EXPECT_EQ(session().moment()->findPrefab("Gem")->objects.at(0).id, "ruby");

    auto& menu = child<QMenu>("spawnMenu");
    emit menu.aboutToShow();
    ASSERT_EQ(menu.actions().size(), 2);
    menu.actions().back()->trigger();
    stepTo(202);
    EXPECT_TRUE(stateOf("Coin#1").status.exists());
}

} // namespace
} // namespace fw::test
