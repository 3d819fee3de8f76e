#include "tests/editor/support/dialog_script.h"
#include "tests/editor/support/play_test.h"

#include <QLabel>

namespace fw::test {
namespace {

using testing::HasSubstr;

class OpenRecording : public PlayTest {
protected:
    OpenRecording() { openScene(rangeScene); }

    /// What the error says.
    std::string refusalOf(const std::filesystem::path& file) {
        const DialogScript dialogs({QString::fromStdString(file.string()), "OK"});
        trigger("openRecording");
        EXPECT_FALSE(session().isActive());
        return dialogs.said();
    }

    std::string shownLabels() {
        QString text;
        for (const QLabel* label : window().findChildren<QLabel*>()) {
            text += label->isVisible() ? label->text() + '\n' : QString();
        }
        return text.toStdString();
    }

    const std::filesystem::path played =
        folder.write("played.jsonl", R"({"frame": 2, "do": "disable", "target": "turret"}
{"frame": 9, "do": "remove", "target": "knob"}
)");
};

TEST_F(OpenRecording, ShowsTheRunPausedWithAllItsFramesInReach) {
    {
        const DialogScript dialogs({QString::fromStdString(played.string())});
        trigger("openRecording");
    }
    ASSERT_EQ(session().mode(), PlaySession::Mode::Paused);
    EXPECT_EQ(readout(), "Frame 0 · loaded");
    EXPECT_EQ(session().player()->lastFrame(), 9);
    session().seekFrame(9);
    waitForReplay();
    EXPECT_EQ(stateOf("knob").status.life, Life::Destroyed);
    session().seekFrame(1);
    EXPECT_TRUE(stateOf("turret").status.combined);
    EXPECT_FALSE(document().isModified());
}

TEST_F(OpenRecording, PlaysItsInputAndThenGoesOn) {
    ASSERT_TRUE(services().openers.open(played));
    session().play();
    waitUntil([&] { return session().moment()->position().frame > 10; });
    EXPECT_FALSE(stateOf("turret").status.combined);
    EXPECT_EQ(stateOf("knob").status.life, Life::Destroyed);
}

TEST_F(OpenRecording, IsToldFromATraceByItsContent) {
    ASSERT_TRUE(services().openers.open(folder.write("none.jsonl", "")));
    EXPECT_TRUE(session().canAct());
    ASSERT_TRUE(services().openers.open(
        folder.write("a.jsonl", R"({"frame": 1, "do": "send", "target": "door", "event": "kind"})")));
    EXPECT_EQ(session().player()->setup().recording.size(), 1U);
    ASSERT_TRUE(services().openers.open(
        folder.write("b.jsonl", R"({"frame": 1, "kind": "call", "call": "onKey", "object": "a", "key": "A"})")));
    EXPECT_TRUE(session().isTrace());

    const DialogScript dialogs({"OK"});
    EXPECT_FALSE(services().openers.open(played));
    EXPECT_THAT(dialogs.said(), HasSubstr("open its scene first"));
    EXPECT_TRUE(session().isTrace());
}

TEST_F(OpenRecording, SaysWhatIsWrongWithAFileAndWhere) {
    EXPECT_THAT(refusalOf(folder.write("bad.jsonl", "{\"frame\": 1, \"dt\": 0.1}\n{\"frame\": 2, \"dt\": -1}\n")),
                testing::AllOf(HasSubstr("bad.jsonl:2:20"), HasSubstr("a number of seconds")));
    EXPECT_THAT(refusalOf(folder.write("run.jsonl", R"({"frame": 1, "kind": "call", "call": "Tick", "object": "a"})")),
                HasSubstr("this is a trace, not a recording"));
}

TEST_F(OpenRecording, WarnsOfOneThatBelongsToAnotherScene) {
    ASSERT_TRUE(
        services().openers.open(folder.write("other.jsonl", R"({"frame": 3, "do": "remove", "target": "chest"})")));
    QApplication::processEvents();
    EXPECT_THAT(shownLabels(), HasSubstr(R"(other.jsonl, frame 3: the scene has no object "chest")"));
}

} // namespace
} // namespace fw::test
