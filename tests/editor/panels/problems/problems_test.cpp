#include "core/check/check_scene.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/problems/problem_model.h"
#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ProblemsTest : public InspectorTest {
protected:
    QListView& problems(int expectedRows) {
        services().docks.show("problems");
        auto& view = child<QListView>("problemList");
        EXPECT_TRUE(QTest::qWaitFor([&] { return view.model()->rowCount() == expectedRows; }, 30'000))
            << testing::PrintToString(rowsOf(view));
        return view;
    }

    [[nodiscard]] int cursorLine() { return part<QPlainTextEdit>("scriptText").textCursor().blockNumber() + 1; }
};

TEST_F(ProblemsTest, APrefabFileMayNameWhatAnotherTabHasYetToSave) {
    folder.write("framewalk.json",
                 R"({"format": "framewalk-project", "version": 1, "name": "G", "start": "scene.json"})");
    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": []})");
    SceneObject player;
    player.id = "player";
    ASSERT_TRUE(document().insert("Add", {player}));
    openScene(R"({"format": "framewalk-prefab", "version": 1, "objects": [{"id": "gem", "components": [
        {"type": "Script", "source": "function init() world.find('player') world.find('ghost') end"}]}]})",
              "Gem.json");
    EXPECT_THAT(rowsOf(problems(1)), ElementsAre(HasSubstr("ghost")));
}

TEST_F(ProblemsTest, AMissingPrefabSaysHowToAddIt) {
    open(R"("objects": [{"id": "gun", "components": [{"type": "Rules", "rules": [
        {"on": "init", "do": "spawn", "prefab": "Gem"}]}]}])");
    EXPECT_THAT(problems(1).model()->index(0, 0).data(ProblemModel::detailRole).toString().toStdString(),
                HasSubstr("Add > Prefab from a File"));
}

TEST_F(ProblemsTest, ADanglingReferenceAppearsLeadsToItsRuleAndGoesWithUndo) {
    open(R"("prefabs": {"Shot": [{"id": "shot", "components": [{"type": "Probe"}, {"type": "Rules", "rules": [
        {"on": "init", "do": "remove"}, {"on": "init", "do": "toggle", "target": "door"}]}]}]},
        "objects": [{"id": "door"}])");
    ASSERT_TRUE(document().remove("Delete", {"door"}));
    QListView& view = problems(1);
    EXPECT_THAT(rowsOf(view), ElementsAre(checkScene(document().snapshot(), registry).at(0).message));
    EXPECT_EQ(child<QDockWidget>("problems").windowTitle(), "Problems (1)");

    clickRow(view, 0);
    EXPECT_EQ(document().scope(), "Shot");
    EXPECT_EQ(part<QListWidget>("ruleList").currentRow(), 1);
    EXPECT_EQ(part<QPushButton>("Rules/target").text(), "door (missing)");
    document().undoStack().undo();
    problems(0);
}

TEST_F(ProblemsTest, ASyntaxErrorLeadsToItsLineAndGoesWhenTheFileIsMended) {
    folder.write("a.lua", "x = 1\ny = 2\nz = = 3\n");
    open(R"("objects": [{"id": "a", "components": [{"type": "Script", "file": "a.lua"}]}])");
    clickRow(problems(1), 0);
    EXPECT_EQ(cursorLine(), 3);
    EXPECT_THAT(part<QLabel>("scriptStatus").text().toStdString(), HasSubstr("Line 3"));
    folder.write("a.lua", "x = 1");
    problems(0);
}

TEST_F(ProblemsTest, FollowsTheProjectsModulesAndKnowsItsOtherScenesPersistentObjects) {
    folder.write("framewalk.json", R"({"format": "framewalk-project", "version": 1, "name": "Jam"})");
    folder.write("lib/util.lua", "return {");
    folder.write("scenes/title.json", R"({"format": "framewalk-scene", "version": 1,
        "objects": [{"id": "music", "persistent": true}, {"id": "logo"}]})");
    openScene(R"json({"format": "framewalk-scene", "version": 1, "objects": [{"id": "a", "components": [
        {"type": "Script", "source": "local util = require('lib.util')"}, {"type": "Rules", "rules": [
            {"on": "init", "do": "disable", "target": "music"}, {"on": "init", "do": "disable", "target": "logo"}]}]}]})json",
              "scenes/level.json");
    const auto messages = [&] { return testing::PrintToString(rowsOf(child<QListView>("problemList"))); };
    const auto mentions = [&](const char* word) { return messages().find(word) != std::string::npos; };
    EXPECT_TRUE(QTest::qWaitFor([&] { return mentions("eof") && !mentions("music"); }, 30'000)) << messages();
    folder.write("lib/util.lua", "return {}");
    EXPECT_THAT(rowsOf(problems(1)), ElementsAre(HasSubstr("logo")));
}

TEST_F(ProblemsTest, ARunsHazardIsListedOnceWithItsCountAndLeadsToItsMomentAndLine) {
    open(R"json("prefabs": {"Bomb": [{"id": "bomb", "components": [{"type": "Script",
            "source": "function update()\n\n\n  if world.frame() == 5 then error('boom') end\nend"}]}]},
        "objects": [{"id": "prey"}, {"id": "hunter", "components": [{"type": "Script", "source":
            "function init(self) self.prey = world.find('prey') world.spawn('Bomb') end\nfunction update(self)\n  self.prey:remove()\nend"}]}])json");
    PlaySession& session = services().session;
    for (int frame = 0; frame <= 6; ++frame) {
        session.step(Step::Frame);
    }
    QListView& view = problems(2);
    const auto detail = [&](int row) {
        return view.model()->index(row, 0).data(ProblemModel::detailRole).toString().toStdString();
    };
    EXPECT_EQ(detail(0), "5×  ·  stale-handle  ·  hunter[0]:3  ·  first in frame 2 (update)");
    EXPECT_EQ(detail(1), "1×  ·  script-error  ·  Bomb#[0]:4  ·  first in frame 5 (update)");

    clickRow(view, 0);
    EXPECT_EQ(session.moment()->position().frame, 2);
    EXPECT_EQ(selection().current(), "hunter");
    EXPECT_EQ(part<QLabel>("Script/prey", 1).text(), "prey (deleted)");
    EXPECT_EQ(cursorLine(), 3);

    session.stop();
    clickRow(problems(2), 1);
    EXPECT_EQ(cursorLine(), 4);
    EXPECT_THAT(part<QPlainTextEdit>("scriptText").toPlainText().toStdString(), HasSubstr("boom"));
    session.step(Step::Frame);
    problems(0);
}

} // namespace
} // namespace fw::test
