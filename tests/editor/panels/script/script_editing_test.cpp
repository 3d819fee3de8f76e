#include "editor/model/edits/id_edits.h"
#include "editor/model/project/move_plan.h"
#include "editor/model/scripts/changed_scripts.h"
#include "editor/panels/script/code_editor.h"
#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class ScriptEditing : public InspectorTest {
protected:
    ScriptEditing() {
        folder.write("framewalk.json",
                     R"({"format": "framewalk-project", "version": 1, "name": "P", "start": "one.json"})");
        folder.write("lib/util.lua", "local M = {speed = 1}\nfunction M.tick()\n  return 1\nend\nreturn M\n");
        folder.write("hero.lua", "local util = require('lib.util')\nproperties = {speed = util.speed}\n"
                                 "function update(self) util.tick() end\n");
        folder.write("levels/two.json", sceneWith("function init(self)\\n  self.level = 2\\nend"));
        openScene(
            sceneWith("x = 1",
                      R"(, {"id": "hero", "name": "Hero", "components": [{"type": "Script", "file": "hero.lua"}]})"),
            "one.json");
    }

    [[nodiscard]] static std::string sceneWith(const std::string& source, const std::string& more = {}) {
        return R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "door", "name": "Door", "components": [
            {"type": "Script", "source": ")" +
               source + "\"}]}" + more + "]}";
    }
    [[nodiscard]] PlaySession& session() { return services().session; }
    [[nodiscard]] QTabWidget& scriptTabs() { return child<QTabWidget>("scriptTabs"); }
    [[nodiscard]] CodeEditor& code() { return *scriptTabs().currentWidget()->findChild<CodeEditor*>(); }
    [[nodiscard]] std::string text() { return code().code().toStdString(); }
    [[nodiscard]] QWidget& popup() { return *code().findChild<QWidget*>("completionPopup"); }
    [[nodiscard]] std::vector<std::string> titles() {
        std::vector<std::string> all;
        for (int index = 0; index < scriptTabs().count(); ++index) {
            if (scriptTabs().isTabVisible(index)) {
                all.push_back(scriptTabs().tabText(index).toStdString());
            }
        }
        return all;
    }
    void editFile(const char* path) {
        services().navigator.revealScript({.file = {path}});
        QApplication::processEvents();
    }
    void editDoor() {
        services().navigator.revealScript({.owner = {.object = "door", .component = 0}});
        QApplication::processEvents();
    }
    void typeUntilProposed(const QString& letters) {
        QTest::keyClicks(&code(), letters);
        ASSERT_TRUE(QTest::qWaitFor([&] { return popup().isVisible(); }, 60'000));
    }
    void runToBreakpoint() {
        session().runToBreakpoint(Direction::Forward);
        ASSERT_TRUE(QTest::qWaitFor([&] { return !session().isSearching() && session().line() != nullptr; }, 60'000));
    }
};

TEST_F(ScriptEditing, TabCompletesAndEnterOnlyAMemberOrAChoice) {
    editDoor();
    code().clear();
    typeUntilProposed("ipa");
    press(Qt::Key_Return);
    typeUntilProposed("wor");
    press(Qt::Key_Tab);
    typeUntilProposed(".draw");
    press(Qt::Key_Down);
    press(Qt::Key_Return);
    EXPECT_EQ(text(), "ipa\nworld.drawBox");

    press(Qt::Key_Return);
    press(Qt::Key_Tab);
    typeUntilProposed("en");
    QTest::keyClicks(&code(), "d");
    EXPECT_FALSE(popup().isVisible());
    QTest::keyClicks(&code(), " w");
    press(QKeySequence("Ctrl+Space"));
    press(Qt::Key_Return);
    EXPECT_EQ(text(), "ipa\nworld.drawBox\n  end while");

    code().clear();
    typeUntilProposed("world.findB");
    press(Qt::Key_Return);
    EXPECT_EQ(text(), "world.findByName");
}

TEST_F(ScriptEditing, ReplaceAllIsOneStepAndMindsCaseAndWords) {
    editDoor();
    code().setPlainText("hp = hp_max + HP\nhp = 'é😀' .. hp");
    press(QKeySequence("Ctrl+H"));
    QTest::keyClicks(QApplication::focusWidget(), "hp");
    EXPECT_EQ(child<QLabel>("findCount").text(), "1 of 5");
    press(QKeySequence("Shift+Return"));
    EXPECT_EQ(child<QLabel>("findCount").text(), "5 of 5");
    click("findCase");
    click("findWord");
    child<QLineEdit>("replaceText").setText("self.hp");
    click("replaceOne");
    EXPECT_EQ(text(), "hp = hp_max + HP\nhp = 'é😀' .. self.hp");
    child<QLineEdit>("replaceText").setText("\\1");
    click("replaceAll");
    EXPECT_EQ(text(), "\\1 = hp_max + HP\n\\1 = 'é😀' .. self.\\1");
    press(QKeySequence::Undo);
    EXPECT_EQ(text(), "hp = hp_max + HP\nhp = 'é😀' .. self.hp");
    press(Qt::Key_Escape);
    EXPECT_FALSE(isShown("findText"));
    press(QKeySequence::Find);
    EXPECT_TRUE(shown("findText").hasFocus());
    EXPECT_FALSE(isShown("replaceText"));
}

TEST_F(ScriptEditing, FilesStayOpenAcrossScenesAndInlineScriptsStayWithTheirs) {
    editFile("hero.lua");
    QTest::keyClicks(&code(), "  ");
    editDoor();
    QTest::keyClicks(&code(), "y");
    services().openers.open(folder.path() / "levels/two.json");
    EXPECT_THAT(titles(), ElementsAre("hero.lua"));
    EXPECT_THAT(readBytes(folder.path() / "hero.lua"), testing::StartsWith("  local"));
    editDoor();
    EXPECT_THAT(text(), testing::StartsWith("function init"));
    EXPECT_FALSE(document().isModified());

    services().openers.open(folder.path() / "one.json");
    EXPECT_THAT(titles(), ElementsAre("hero.lua · Hero", "Script · Door"));
    EXPECT_EQ(text(), "yx = 1");
    ASSERT_TRUE(changeId(document(), "door", "gate"));
    code().undo();
    services().unsavedWork.commitTyping();
    EXPECT_TRUE(QTest::qWaitFor([&] { return propertyOf("gate", 0, "source") == Value("x = 1"); }, 60'000));
}

TEST_F(ScriptEditing, OpenFilesTypedTextAndBreakpointsFollowAMove) {
    session().addBreakpoint({breakOn::Line{"lib/util.lua", 3}});
    editFile("lib/util.lua");
    editFile("hero.lua");
    child<QWidget>("sceneTree").setFocus();
    code().insertPlainText(" ");
    const std::filesystem::path root = services().project.folder();
    const auto plan = planMoves(
        {{root / "lib/util.lua", root / "lib/tools.lua"}, {root / "hero.lua", root / "lib/hero.lua"}}, root, registry);
    ASSERT_TRUE(plan);
    const auto moved = services().project.move(*plan);
    ASSERT_TRUE(moved) << moved.error().text();
    press(QKeySequence::Save);
    EXPECT_THAT(titles(), ElementsAre("tools.lua", "hero.lua · Hero"));
    EXPECT_THAT(readBytes(root / "lib/hero.lua"), testing::StartsWith(" local util = require('lib.tools')"));
    EXPECT_FALSE(std::filesystem::exists(root / "hero.lua"));
    runToBreakpoint();
    EXPECT_EQ(code().runLine(), 3);
    EXPECT_THAT(text(), testing::StartsWith("local M"));
}

TEST_F(ScriptEditing, ALaterScenesScriptIsShownFromTheRunAndNotTakenForTheOpenOne) {
    editDoor();
    session().addBreakpoint({breakOn::Line{"levels/two.json::door[0]", 2}});
    session().step(Step::Frame);
    session().request({.kind = ActionKind::LoadScene, .scene = "levels/two.json"});
    runToBreakpoint();
    EXPECT_THAT(titles(), ElementsAre("Script · Door", "Script · Door in two.json"));
    EXPECT_EQ(code().runLine(), 2);
    EXPECT_TRUE(code().isReadOnly());
    session().stop();
    EXPECT_THAT(titles(), ElementsAre("Script · Door"));
}

TEST_F(ScriptEditing, AChangedModuleReachesItsUsersAndDiffersFromTheRun) {
    const auto speed = [&] { return services().scripts.describe(document().find("hero")->components[0])->properties; };
    const ChangedScripts changed(document(), session(), services().scripts);
    EXPECT_EQ(speed(), (Fields{{"speed", 1.0}}));
    session().step(Step::Frame);
    EXPECT_THAT(changed.files(), IsEmpty());
    editFile("lib/util.lua");
    QTest::keyClicks(&code(), " ");
    EXPECT_THAT(changed.files(), ElementsAre("lib/util.lua"));
    code().undo();
    EXPECT_THAT(changed.files(), IsEmpty());

    folder.write("lib/util.lua", "return {speed = 7, tick = function() end}");
    ASSERT_TRUE(QTest::qWaitFor([&] { return !changed.files().empty(); }, 60'000));
    EXPECT_EQ(speed(), (Fields{{"speed", 7.0}}));
    session().replayWithEdits();
    EXPECT_TRUE(QTest::qWaitFor([&] { return changed.files().empty(); }, 60'000));
}

} // namespace
} // namespace fw::test
