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

    press(Qt::Key_F10);
    EXPECT_EQ(part<QLabel>("Script/seed", 1).text(), "1234567890123456790");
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
