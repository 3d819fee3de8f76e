#include "editor/model/session/play_session.h"
#include "tests/editor/panels/inspector/mouse_drags.h"
#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

class LiveValues : public InspectorTest {
protected:
    /// Paused after that frame.
    void runCarTo(FrameNumber frame) {
        open(R"json("objects": [{"id": "goal", "name": "Goal"}, {"id": "car", "components": [
            {"type": "Spin", "speed": 60}, {"type": "Probe"}, {"type": "Script", "source":
            "properties = {speed = 1, tint = color('#102030'), target = objectRef(), gears = list('number', 1, 2)}\nfunction init(self) self.driven = 0 self.word = 'go' self.bag = {a = 1} end\nfunction update(self) self.driven = self.driven + self.speed self.seen = self.word .. self.tint .. (self.target and self.target.name or '') .. #self.gears end"}]}])json");
        selection().select("car");
        stepFrames(frame + 1);
    }

    void stepFrames(FrameNumber count) {
        for (FrameNumber frame = 0; frame < count; ++frame) {
            session().step(Step::Frame);
        }
    }

    void playFor(FrameNumber frames) {
        const FrameNumber until = session().moment()->position().frame + frames;
        session().play();
        ASSERT_TRUE(QTest::qWaitFor([&] { return session().moment()->position().frame >= until; }, 60'000));
    }

    [[nodiscard]] PlaySession& session() { return services().session; }
    [[nodiscard]] bool isPending(const QString& path) { return hasStripe(path, &ThemeColors::success); }
};

TEST_F(LiveValues, AnEditWaitsAsPendingThenActsAndIsReplayed) {
    runCarTo(2);
    type("Script/speed", "10");
    type("Script/speed", "*=2");
    type("Script/word", "stop");
    type("Script/tint", "#ff0000");
    click("Script/target");
    search("Goal");
    click("Script/gears/addItem");
    type("Spin/speed", "0");
    type("Transform/position", "+=3", 1);
    EXPECT_EQ(session().queued().size(), 7);
    EXPECT_EQ(textIn("Script/speed"), "20");
    EXPECT_TRUE(isPending("Script/speed"));
    EXPECT_FALSE(isPending("Script/driven"));

    stepFrames(1);
    const auto expectEdited = [&] {
        EXPECT_EQ(textIn("Script/driven"), "22");
        EXPECT_EQ(textIn("Script/seen"), "stop#ff0000Goal3");
        EXPECT_EQ(textIn("Transform/position", 1), "3");
        EXPECT_EQ(textIn("Transform/rotation", 1), "2");
        EXPECT_FALSE(isPending("Script/speed"));
    };
    expectEdited();
    session().replayWithEdits();
    ASSERT_TRUE(QTest::qWaitFor([&] { return session().mode() == PlaySession::Mode::Paused; }, 60'000));
    expectEdited();
    EXPECT_FALSE(document().isModified());
}

TEST_F(LiveValues, WhatIsFixedOrNotPlainCannotBeEdited) {
    runCarTo(1);
    EXPECT_FALSE(part<QPushButton>("Probe/calls").isEnabled());
    EXPECT_TRUE(part<QLineEdit>("inspector/name").isReadOnly());
    EXPECT_EQ(shown("Script/bag").findChild<QLineEdit*>(), nullptr);
    type("Transform/scale", "1e60");
    EXPECT_TRUE(session().queued().empty());
}

TEST_F(LiveValues, TheEnabledBoxAsksOnceAndAnEditCanBeWithdrawn) {
    runCarTo(1);
    click("inspector/enabled");
    EXPECT_TRUE(isPending("inspector/enabled"));
    click("inspector/enabled");
    type("Spin/speed", "5");
    click("Spin/speed/reset");
    EXPECT_TRUE(session().queued().empty());
    EXPECT_EQ(textIn("Spin/speed"), "60");

    click("inspector/enabled");
    stepFrames(1);
    EXPECT_EQ(part<QLabel>("objectState").text(), "Disabled");
}

TEST_F(LiveValues, InThePastOnlyAFinishedEditBranches) {
    runCarTo(6);
    session().seekFrame(3);
    auto& speed = part<QLineEdit>("Spin/speed");
    for (const char* path : {"Transform/rotation", "Script/word", "Script/tint", "Spin/speed"}) {
        QTest::mouseClick(&part<QLineEdit>(path), Qt::LeftButton);
        press(Qt::Key_Return);
        press(Qt::Key_Tab);
    }
    type("Spin/speed", "30*2");
    speed.clearFocus();
    dragAcross(speed, {10, 20});
    EXPECT_EQ(textIn("Spin/speed"), "70");
    QTest::keyClick(&speed, Qt::Key_Escape);
    QTest::mouseRelease(&speed, Qt::LeftButton);
    EXPECT_EQ(textIn("Spin/speed"), "60");
    EXPECT_TRUE(session().queued().empty());
    EXPECT_EQ(session().player()->lastFrame(), 6);

    dragAcross(speed, {10, 20});
    QTest::mouseRelease(&speed, Qt::LeftButton);
    ASSERT_TRUE(QTest::qWaitFor([&] { return session().mode() == PlaySession::Mode::Paused; }, 60'000));
    EXPECT_EQ(session().player()->lastFrame(), 3);
    EXPECT_EQ(session().queued().size(), 1);
    EXPECT_EQ(textIn("Spin/speed"), "70");
}

TEST_F(LiveValues, TypingAndScrubbingOutlastTheFramesOfAPlayingRun) {
    runCarTo(1);
    playFor(1);
    auto& driven = part<QLineEdit>("Script/driven");
    QTest::mouseClick(&driven, Qt::LeftButton);
    const QString clicked = driven.text();
    ASSERT_TRUE(QTest::qWaitFor([&] { return driven.text() != clicked; }, 60'000));
    for (const char key : std::string("-9000")) {
        QTest::keyClick(&driven, key);
        playFor(8);
    }
    EXPECT_EQ(driven.text(), "-9000");
    QTest::keyClick(&driven, Qt::Key_Return);
    playFor(2);

    auto& speed = part<QLineEdit>("Spin/speed");
    dragAcross(speed, {10, 20});
    playFor(8);
    QTest::mouseMove(&speed, speed.rect().center() + QPoint(40, 0));
    EXPECT_EQ(textIn("Spin/speed"), "80");
    playFor(2);
    QTest::keyClick(&speed, Qt::Key_Escape);
    QTest::mouseRelease(&speed, Qt::LeftButton);
    playFor(2);
    session().pause();
    EXPECT_EQ(textIn("Spin/speed"), "60");
    EXPECT_LT(std::stod(textIn("Script/driven")), 0);
}

TEST_F(LiveValues, TextThatWasTypedForTheRunNeverReachesTheScene) {
    runCarTo(1);
    auto& speed = part<QLineEdit>("Spin/speed");
    QTest::mouseClick(&speed, Qt::LeftButton);
    QTest::keyClicks(&speed, "7");
    session().stop();
    speed.clearFocus();
    EXPECT_FALSE(document().isModified());
}

TEST_F(LiveValues, ACopyOfARunningScriptHasItsTunedProperties) {
    runCarTo(1);
    type("Script/speed", "4");
    stepFrames(1);
    click("Script/componentMenu");
    pickFromMenu("Copy Component");
    session().stop();
    click("Script/componentMenu");
    pickFromMenu("Paste Values");
    EXPECT_EQ(propertyOf("car", 2, "properties"), Value(Fields{{"speed", 4}}));
}

TEST_F(LiveValues, AnObjectOfALaterSceneIsNotTheOpenScenesObjectOfThatId) {
    folder.write("two.json", R"({"format": "framewalk-scene", "version": 1,
        "objects": [{"id": "door", "components": [{"type": "Spin", "speed": 2}]}]})");
    open(R"("objects": [{"id": "hero", "persistent": true}, {"id": "door", "components": [{"type": "Spin", "speed": 1},
        {"type": "Rules", "rules": [{"on": "update", "do": "loadScene", "scene": "two.json"}]}]}])");
    stepFrames(4);
    selection().select("door");
    EXPECT_EQ(textIn("Spin/speed"), "2");
    part<QTabBar>("inspectorViews").setCurrentIndex(1);
    EXPECT_FALSE(isShown("Spin/speed"));
    EXPECT_THAT(part<QLabel>("inspectorHint").text().toStdString(), testing::HasSubstr("two.json"));
    selection().select("hero");
    EXPECT_EQ(textIn("inspector/id"), "hero");
}

} // namespace
} // namespace fw::test
