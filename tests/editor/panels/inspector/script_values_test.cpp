#include "editor/model/session/play_session.h"
#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

using ScriptValues = InspectorTest;

TEST_F(ScriptValues, ALargeIntegerIsShownTypedSteppedAndSavedExactly) {
    open(R"("objects": [{"id": "a", "components": [{"type": "Script", "source": "properties = {seed = 1}",
        "properties": {"seed": 9007199254740993}}]}])");
    selection().select("a");
    EXPECT_EQ(textIn("Script/seed"), "9007199254740993");
    type("Script/seed", "9007199254740992");
    EXPECT_THAT(savedText(), testing::HasSubstr("9007199254740992"));
    type("Script/seed", "1234567890123456789");
    QTest::keyClick(&part<QLineEdit>("Script/seed"), Qt::Key_Up);
    EXPECT_THAT(savedText(), testing::HasSubstr("1234567890123456790"));
    type("Script/seed", "+=11");
    type("Script/seed", "-=11");

    press(Qt::Key_F10);
    EXPECT_EQ(textIn("Script/seed"), "1234567890123456790");
}

TEST_F(ScriptValues, ListsAndColoursHaveEditorsAndReachTheRun) {
    open(R"json("objects": [{"id": "goal", "name": "Goal"}, {"id": "a", "components": [{"type": "Script",
        "properties": {"speeds": [1, 2, 3]}, "source":
        "properties = {tint = color('#ff8800'), speeds = list('number'), stops = list('object')}\nfunction init(self) self.seen = table.concat(self.speeds, ' ') .. ' ' .. self.stops[1].name .. self.tint end"}]}])json");
    selection().select("a");
    EXPECT_EQ(textIn("Script/tint"), "#ff8800");
    type("Script/tint", "00ff00");
    type("Script/speeds/item2", "*=2.25");
    type("Script/speeds/item1", "1e60");
    EXPECT_EQ(textIn("Script/speeds/item1"), "1");
    click("Script/speeds/item2/itemMenu");
    pickFromMenu("Move Up");
    for (const char* item : {"item3", "item2"}) {
        click(QStringLiteral("Script/speeds/%1/itemMenu").arg(item));
        pickFromMenu("Remove");
    }
    click("Script/stops/addItem");
    click("Script/stops/item1");
    search("Goal");
    EXPECT_EQ(document().undoStack().count(), 7);

    trigger("save");
    openScene(readBytes(document().path()), "again.json");
    selection().select("a");
    EXPECT_FALSE(isShown("Script/speeds/item2"));
    press(Qt::Key_F10);
    EXPECT_EQ(textIn("Script/seen"), "4.5 Goal#00ff00");
}

TEST_F(ScriptValues, PropertiesThatComeFromAnotherScriptFollowTheSceneOrder) {
    open(R"("objects": [{"id": "lib", "components": [{"type": "Script", "source": "_G.Cfg = {speed = 3}"}]},
        {"id": "user", "components": [{"type": "Script", "source": "properties = {speed = Cfg.speed}"}]}])");
    selection().select("user");
    EXPECT_EQ(textIn("Script/speed"), "3");
    EXPECT_FALSE(isShown("scriptError"));

    ASSERT_TRUE(document().move("Move", {"lib"}, {}));
    selection().select("user");
    EXPECT_TRUE(isShown("scriptError"));
    document().undoStack().undo();
    selection().select("user");
    EXPECT_EQ(textIn("Script/speed"), "3");
}

} // namespace
} // namespace fw::test
