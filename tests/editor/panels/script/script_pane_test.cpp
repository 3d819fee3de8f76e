#include "editor/model/edits/prefab_edits.h"
#include "editor/model/session/play_session.h"
#include "editor/widgets/theme.h"
#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

using testing::HasSubstr;

class ScriptPaneTest : public InspectorTest {
protected:
    [[nodiscard]] QPlainTextEdit& code() { return part<QPlainTextEdit>("scriptText"); }

    std::filesystem::path openScriptFile(std::string_view bytes) {
        auto file = folder.write("lua/a.lua", bytes);
        open(R"("objects": [{"id": "a", "components": [{"type": "Script", "file": "lua/a.lua"}]}])");
        selection().select("a");
        click("editScript");
        return file;
    }
};

TEST_F(ScriptPaneTest, DeclaredPropertiesOfEveryKindShowAndAreStoredOnlyWhenChanged) {
    open(R"json("prefabs": {"Coin": [{"id": "coin"}]}, "objects": [{"id": "a", "components": [{"type": "Script",
        "source": "properties = {n = 2, on = true, say = 'hi', at = vec(1, 2, 3), who = objectRef(), what = prefabRef()}",
        "properties": {"old": 1}}]}])json");
    selection().select("a");
    EXPECT_EQ(textIn("Script/say"), "hi");
    click("Script/old/reset");
    type("Script/n", "3");
    click("Script/on");
    type("Script/at", "9", 1);
    click("Script/who");
    search("a");
    click("Script/what");
    search("Coin");
    type("Script/n", "2");
    EXPECT_EQ(
        propertyOf("a", 0, "properties"),
        Value(Fields{{"on", false}, {"at", DVec3(1, 9, 3)}, {"who", ObjectRef{"a"}}, {"what", PrefabRef{"Coin"}}}));
}

TEST_F(ScriptPaneTest, TypedTextReachesTheRunTheSavedFileAndTheInspector) {
    const auto path = open(R"("objects": [{"id": "a", "components": [{"type": "Script"}]}])");
    selection().select("a");
    click("editScript");
    code().selectAll();
    QTest::keyClicks(&code(), "properties = {hp = 3} function init(self)");
    press(Qt::Key_Return);
    QTest::keyClicks(&code(), "self.ran = true");
    press(Qt::Key_Return);
    QTest::keyClicks(&code(), "end");
    press(Qt::Key_Return);
    press(Qt::Key_F10);
    EXPECT_EQ(propertyOf("a", 0, "source"),
              Value("properties = {hp = 3} function init(self)\n  self.ran = true\nend\n"));
    EXPECT_TRUE(isShown("Script/ran"));

    services().session.stop();
    EXPECT_EQ(textIn("Script/hp"), "3");
    QTest::keyClicks(&code(), "-- last words");
    press(QKeySequence::Save);
    EXPECT_THAT(readBytes(path), HasSubstr("last words"));
    EXPECT_FALSE(document().isModified());

    document().undoStack().undo();
    EXPECT_FALSE(code().toPlainText().contains("last words"));
}

TEST_F(ScriptPaneTest, AnInstancesScriptIsEditedInItsPrefab) {
    open(R"("prefabs": {"P": [{"id": "p", "components": [{"type": "Script", "source": "x = 1"}]}]},
            "objects": [{"id": "a", "prefab": "P"}, {"id": "b", "prefab": "P"}])");
    selection().select("a");
    click("editScript");
    QTest::keyClicks(&code(), "y");
    EXPECT_TRUE(QTest::qWaitFor([&] { return propertyOf("b", 0, "source") == Value("yx = 1"); }, 60'000));
    EXPECT_TRUE(document().authored("a")->overrides.empty());
    EXPECT_EQ(selection().current(), "a");
}

TEST_F(ScriptPaneTest, AnOpenScriptFollowsItsObjectIntoANewPrefab) {
    open(R"("objects": [{"id": "a", "components": [{"type": "Script", "source": "x = 1"}]}])");
    selection().select("a");
    click("editScript");
    ASSERT_TRUE(makePrefab(document(), {"a"}, "P"));
    QTest::keyClicks(&code(), "y");
    EXPECT_TRUE(QTest::qWaitFor([&] { return propertyOf("a", 0, "source") == Value("yx = 1"); }, 60'000));
    EXPECT_TRUE(document().authored("a")->overrides.empty());
}

TEST_F(ScriptPaneTest, AFileKeepsItsLineEndsAndFollowsTheDisk) {
    const auto file = openScriptFile("\xEF\xBB\xBFx = 1\r\ny = '\xC2\xA0'\r\n");
    QTest::keyClicks(&code(), "z");
    press(QKeySequence::Save);
    EXPECT_EQ(readBytes(file), "\xEF\xBB\xBFzx = 1\r\ny = '\xC2\xA0'\r\n");

    folder.write("lua/a.lua", "properties = {fresh = 1}");
    EXPECT_TRUE(QTest::qWaitFor([&] { return isShown("Script/fresh"); }, 60'000));
    EXPECT_EQ(code().toPlainText(), "properties = {fresh = 1}");
}

TEST_F(ScriptPaneTest, NeitherSideOfAConflictIsLostWithoutAsking) {
    const auto file = openScriptFile("x = 1");
    QTest::keyClicks(&code(), "mine_");
    folder.write("lua/a.lua", "theirs = 1");
    EXPECT_TRUE(services().unsavedWork.mayLeaveTab()) << "the file stays open";
    answerWith("Cancel");
    EXPECT_FALSE(services().unsavedWork.mayCloseWindow());
    EXPECT_EQ(readBytes(file), "theirs = 1");
    EXPECT_EQ(code().toPlainText(), "mine_x = 1");

    click("takeTheirs");
    EXPECT_EQ(code().toPlainText(), "theirs = 1");
    code().undo();
    folder.write("lua/a.lua", "theirs = 2");
    ASSERT_TRUE(QTest::qWaitFor([&] { return isShown("keepMine"); }, 60'000));
    click("keepMine");
    EXPECT_EQ(readBytes(file), "mine_x = 1");
    EXPECT_FALSE(isShown("scriptWarning"));
}

TEST_F(ScriptPaneTest, TextThatCannotBeWrittenStaysAndCanBeSavedElsewhere) {
    openScriptFile("x = 1");
    QTest::keyClicks(&code(), "kept_");
    std::filesystem::remove_all(folder.path() / "lua");
    folder.write("lua", "a file where the folder was");
    press(QKeySequence::Save);
    EXPECT_THAT(part<QLabel>("scriptWarning").text().toStdString(), HasSubstr("not saved"));
    answerWithFile(folder.path() / "rescued.lua");
    click("scriptToFile");
    EXPECT_EQ(readBytes(folder.path() / "rescued.lua"), "kept_x = 1");
}

TEST_F(ScriptPaneTest, AFileThatIsNotUtf8IsNeverRewritten) {
    const auto file = openScriptFile("-- caf\xE9");
    QTest::keyClicks(&code(), "x");
    press(QKeySequence::Save);
    EXPECT_EQ(readBytes(file), "-- caf\xE9");
    EXPECT_THAT(part<QLabel>("scriptWarning").text().toStdString(), HasSubstr("UTF-8"));
}

TEST_F(ScriptPaneTest, AUtf16FileIsEditedAndStaysUtf16) {
    using namespace std::string_literals;
    const auto file = openScriptFile("\xFF\xFE-\0-\0\xE9\0"s);
    EXPECT_EQ(code().toPlainText(), "--é");
    code().moveCursor(QTextCursor::End);
    QTest::keyClicks(&code(), "x");
    press(QKeySequence::Save);
    EXPECT_EQ(readBytes(file), "\xFF\xFE-\0-\0\xE9\0x\0"s);
}

TEST_F(ScriptPaneTest, ASourceMovesToAFile) {
    open(R"("objects": [{"id": "a", "components": [{"type": "Script", "source": "x = 1"}]}])");
    selection().select("a");
    click("editScript");
    answerWithFile(folder.path() / "moved.lua");
    click("scriptToFile");
    EXPECT_EQ(readBytes(folder.path() / "moved.lua"), "x = 1");
    EXPECT_EQ(document().find("a")->components[0].properties, (Fields{{"file", FilePath{"moved.lua"}}}));
    EXPECT_EQ(part<QTabWidget>("scriptTabs").count(), 1);
}

TEST_F(ScriptPaneTest, HighlightsAcrossLines) {
    openScriptFile("--[==[ if\n]] if ]==] if 'if'");
    QApplication::processEvents();
    std::vector<std::pair<int, QColor>> spans;
    for (const auto& range : code().document()->lastBlock().layout()->formats()) {
        spans.emplace_back(range.start, range.format.foreground().color());
    }
    const ThemeColors& colors = services().theme.colors();
    EXPECT_EQ(spans, (decltype(spans){{0, colors.dimText}, {11, colors.special}, {14, colors.success}}));
}

} // namespace
} // namespace fw::test
