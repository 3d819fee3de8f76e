#include "editor/model/tuning/tuning.h"
#include "tests/editor/panels/viewport/viewport_test.h"
#include "tests/editor/support/gizmo_handles.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class LiveGizmo : public ViewportTest {
protected:
    LiveGizmo() {
        show(R"("settings": {"flat": true}, "objects": [
            {"id": "floor", "position": [0, -4, 0], "scale": [14, 0.2, 1], "components": [{"type": "Mesh"}]},
            {"id": "rig", "scale": [2, 2, 2]},
            {"id": "box", "parent": "rig", "components": [{"type": "Mesh", "color": "#0000ff", "size": [0.5, 0.5, 0.5]}]},
            {"id": "lid", "parent": "box", "position": [0, -1, 0], "scale": [0.5, 0.5, 0.5], "components": [{"type": "Mesh"}]}])");
        trigger("showRequests");
        selection().select("box");
        step(3);
        viewport().setFocus();
    }

    void step(int frames) {
        for (; frames > 0; --frames) {
            session().step(Step::Frame);
        }
    }
    [[nodiscard]] QPointF handle(int axis, Vec3 centre = Vec3(0)) {
        const auto gizmo = viewport().gizmo();
        return gizmo ? gripOf(*gizmo, {gfx::Handle::Kind::Axis, axis}, pixelOf(centre)) : QPointF();
    }
    [[nodiscard]] QPointF right(float units) { return pixelOf({units, 0, 0}) - pixelOf({0, 0, 0}); }
    void pullRight(float units, Vec3 from = Vec3(0)) {
        const QPointF grip = handle(0, from);
        pointer = grip + right(units);
        pull(grip, pointer, Qt::LeftButton, Qt::ControlModifier);
    }
    void release() { mouse(QTest::MouseRelease, Qt::LeftButton, pointer); }
    [[nodiscard]] const Transform& box() { return session().moment()->transform(session().moment()->find("box")); }
    [[nodiscard]] std::optional<Value> waiting(const char* part = "position") {
        return services().tuning.waiting({"box", ValueAddress::Kind::Transform, 0, {part}});
    }
    [[nodiscard]] int amberAt(Vec3 point) { return countNear(point, services().theme.colors().warning, 40); }

    QPointF pointer;
};

TEST_F(LiveGizmo, ADragInAPausedRunIsOneInputThatShowsAsPendingUntilTheNextFrame) {
    pullRight(4);
    release();
    EXPECT_EQ(session().queued().size(), 1U);
    EXPECT_EQ(waiting(), Value(DVec3(2, 0, 0))) << "local to its parent";
    EXPECT_EQ(box().position, Vec3(0));
    EXPECT_EQ(hueAt({-0.3F, -0.3F, 0}), "b");
    EXPECT_GT(amberAt({4, -2, 0}), 20) << "its child's ghost";

    pullRight(1, {4, 0, 0});
    release();
    EXPECT_EQ(session().queued().size(), 1U);
    step(1);
    EXPECT_EQ(box().position, Vec3(2.5F, 0, 0));
    EXPECT_EQ(amberAt({5, -2, 0}), 0);
    EXPECT_EQ(transformOf("box").position, DVec3(0));
    EXPECT_EQ(document().undoStack().count(), 0);
}

TEST_F(LiveGizmo, EscapeCancelsTheDragAndThenWithdrawsWhatWaits) {
    pullRight(4);
    release();
    pullRight(2, {4, 0, 0});
    EXPECT_EQ(waiting(), Value(DVec3(3, 0, 0)));
    tap(Qt::Key_Escape);
    release();
    EXPECT_EQ(waiting(), Value(DVec3(2, 0, 0)));
    tap(Qt::Key_Escape);
    EXPECT_THAT(session().queued(), IsEmpty());
}

TEST_F(LiveGizmo, ABannerThatComesUpDuringADragMovesNothingUnderThePointer) {
    const QPoint grip = viewport().mapTo(&window(), handle(1).toPoint());
    const QPoint up = (pixelOf({0, 2, 0}) - pixelOf({0, 0, 0})).toPoint();
    const QPoint box = viewport().mapTo(&window(), pixelOf({-0.3F, -0.3F, 0}).toPoint());
    QTest::mousePress(window().windowHandle(), Qt::LeftButton, Qt::ControlModifier, grip);
    QTest::mouseMove(window().windowHandle(), grip + up / 2);
    const int heightBefore = viewport().height();
    services().notices.showNotice("Something else.");
    ASSERT_TRUE(QTest::qWaitFor([&] { return viewport().height() < heightBefore; }, 60'000));
    QTest::mouseEvent(QTest::MouseMove, window().windowHandle(), Qt::NoButton, {}, grip + up);
    EXPECT_NEAR(waiting().value_or(DVec3(0)).as<DVec3>()->y, 1, 0.03);
    EXPECT_EQ(hueOf(colorAt(viewport().mapFrom(&window(), box))), "b");
    release();
}

TEST_F(LiveGizmo, OnlyAFinishedDragBranchesThePast) {
    const FrameNumber last = session().player()->lastFrame();
    session().step(Step::Frame, Direction::Backward);
    click(handle(0));
    selection().select("box");
    pullRight(4);
    EXPECT_GT(amberAt({4, -2, 0}), 20);
    tap(Qt::Key_Escape);
    release();
    EXPECT_EQ(amberAt({4, -2, 0}), 0);
    EXPECT_THAT(session().queued(), IsEmpty());
    EXPECT_EQ(session().player()->lastFrame(), last);

    pullRight(4);
    release();
    ASSERT_TRUE(QTest::qWaitFor([&] { return session().mode() == PlaySession::Mode::Paused; }, 60'000));
    EXPECT_EQ(session().player()->lastFrame(), last - 1);
    EXPECT_EQ(waiting(), Value(DVec3(2, 0, 0)));
}

TEST_F(LiveGizmo, WhilePausedATapChoosesAToolAndAHeldKeyIsTheGames) {
    tap(Qt::Key_R);
    EXPECT_EQ(viewport().options().tool, gfx::Tool::Scale);
    EXPECT_THAT(session().queued(), IsEmpty());
    const QPointF grip = handle(0);
    drag(grip, grip + (grip - pixelOf({0, 0, 0})), Qt::LeftButton, Qt::ControlModifier);
    EXPECT_EQ(waiting("scale"), Value(DVec3(2, 1, 1)));
    EXPECT_EQ(waiting(), std::nullopt);

    key(QTest::Press, Qt::Key_W);
    step(1);
    EXPECT_THAT(session().player()->heldKeys(), ElementsAre("W"));
    key(QTest::Release, Qt::Key_W);
    EXPECT_EQ(viewport().options().tool, gfx::Tool::Scale);
    EXPECT_EQ(box().scale, Vec3(2, 1, 1));
}

TEST_F(LiveGizmo, APlayingGameKeepsItsKeysAndClicksAndFollowsTheDrag) {
    session().play();
    pullRight(4);
    tap(Qt::Key_E);
    ASSERT_TRUE(QTest::qWaitFor([&] { return box().position.x == 2; }, 60'000));
    tap(Qt::Key_Escape);
    release();
    ASSERT_TRUE(QTest::qWaitFor([&] { return box().position.x == 0; }, 60'000));
    click(handle(0));
    step(1);

    std::string devices;
    for (const RecordedInput& entry : session().player()->setup().recording) {
        if (const auto* input = std::get_if<KeyInput>(&entry.input); input != nullptr && input->key != "Control") {
            devices += (input->down ? "+" : "-") + input->key;
        } else if (const auto* button = std::get_if<MouseInput>(&entry.input)) {
            devices += button->down ? "+click" : "-click";
        }
    }
    EXPECT_EQ(devices, "+E-E+click-click");
    EXPECT_EQ(viewport().options().tool, gfx::Tool::Move);
}

TEST_F(LiveGizmo, StoppingInTheMiddleOfADragLeavesTheSceneAlone) {
    pullRight(4);
    session().stop();
    mouse(QTest::MouseMove, Qt::NoButton, pointer + right(1));
    release();
    EXPECT_EQ(transformOf("box").position, DVec3(0));
    EXPECT_FALSE(document().isModified());
}

} // namespace
} // namespace fw::test
