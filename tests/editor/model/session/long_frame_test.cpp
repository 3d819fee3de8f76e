#include "tests/editor/support/play_test.h"

#include <QApplication>
#include <QToolBar>
#include <QWindow>

namespace fw::test {
namespace {

class LongFrame : public PlayTest {
protected:
    /// Each of 10,000 objects runs that callback for a fifth of a second, in frame 2 if it is `update`.
    void openCrowd(const std::string& callback) {
        folder.write("slow.lua",
                     "function " + callback + "() if world.frame() ~= 1 then\nfor _ = 1, 2e7 do end end end");
        std::string objects;
        for (int index = 0; index < 10'000; ++index) {
            objects += std::string(index > 0 ? "," : "") + R"({"id": "o)" + std::to_string(index) +
                       R"(", "components": [{"type": "Script", "file": "slow.lua"}]})";
        }
        openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [)" + objects + "]}");
        window().activateWindow(); // Opening so many objects shows a dialog.
        EXPECT_TRUE(QTest::qWaitForWindowActive(&window(), 60'000));
    }

    /// Does that from the event loop, once the next frame has become a long one. On a slow machine any load of the
    /// crowd is long, so step past it first to aim at a later frame.
    void duringLongFrame(const std::function<void()>& act) {
        QObject::connect(
            &session().longFrameWatch(), &LongFrameWatch::longChanged, &window(), [act] { act(); },
            static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    }

    void pressInWindow(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window().windowHandle(), key, modifiers);
    }
};

TEST_F(LongFrame, StopsByItsKeyDuringTheLoad) {
    openCrowd("init");
    duringLongFrame([this] {
        EXPECT_EQ(readout(), "A long frame is running");
        pressInWindow(Qt::Key_F5, Qt::ShiftModifier);
    });
    trigger("play");
    EXPECT_EQ(session().mode(), PlaySession::Mode::Editing);
    EXPECT_EQ(readout(), "Editing");
}

TEST_F(LongFrame, EndsWhenTheWindowIsClosedDuringTheLoad) {
    openCrowd("init");
    duringLongFrame([this] { window().windowHandle()->close(); });
    trigger("play");
    waitUntil([this] { return !window().isVisible(); });
    // On a slow machine the load is cut short before there is a run.
    EXPECT_TRUE(!session().isActive() || session().player()->stopReason());
}

TEST_F(LongFrame, StopsByItsButtonWhilePlaying) {
    openCrowd("update");
    stepTo(1);
    duringLongFrame([this] {
        const QWidget* button = services().commands.toolBar().widgetForAction(&child<QAction>("stop"));
        QTest::mouseClick(window().windowHandle(), Qt::LeftButton, {},
                          button->mapTo(&window(), button->rect().center()));
    });
    trigger("play");
    waitUntil([this] { return !session().isActive(); });
    EXPECT_TRUE(session().canReplay());
}

TEST_F(LongFrame, EscapeCutsItShortAndOtherKeysWaitForThat) {
    openCrowd("update");
    stepTo(1);
    duringLongFrame([this] {
        pressInWindow(Qt::Key_F10, Qt::ShiftModifier);
        EXPECT_EQ(session().moment()->position().frame, 1);
        pressInWindow(Qt::Key_Escape);
    });
    trigger("stepFrame");
    EXPECT_EQ(session().moment()->position().frame, 2);
    const StopReason reason = session().player()->stopReason().value_or(StopReason{});
    EXPECT_EQ(reason.text, "the run stopped: it was interrupted");
    EXPECT_EQ(session().history()->errors().at(0).message.source.text(), "slow.lua:2");
    waitUntil([this] { return session().moment()->position().frame == 1; });
}

TEST_F(LongFrame, EscapeInAReplayLeavesTheRunAsItWas) {
    openCrowd("update");
    const std::string slow = readBytes(folder.path() / "slow.lua");
    folder.write("slow.lua", "");
    stepTo(3);
    folder.write("slow.lua", slow);
    duringLongFrame([this] { pressInWindow(Qt::Key_Escape); });
    trigger("replayWithEdits");
    waitForReplay();
    EXPECT_FALSE(session().player()->stopReason());
    stepTo(4);
}

TEST_F(LongFrame, EndsWhenTheWindowIsClosed) {
    openCrowd("update");
    stepTo(1);
    duringLongFrame([this] { window().windowHandle()->close(); });
    trigger("play");
    waitUntil([this] { return !window().isVisible(); });
    EXPECT_TRUE(session().player()->stopReason());
}

} // namespace
} // namespace fw::test
