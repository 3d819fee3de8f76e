#include "tests/editor/panels/viewport/viewport_test.h"
#include "tests/editor/support/gizmo_handles.h"

#include <glm/glm.hpp>

namespace fw::test {
namespace {

using gfx::Handle;

class GizmoDrags : public ViewportTest {
protected:
    /// On a gizmo at the origin.
    [[nodiscard]] QPointF gripOn(Handle::Kind kind, int axis) {
        const auto gizmo = viewport().gizmo();
        return gizmo ? gripOf(*gizmo, {kind, axis}, pixelOf({0, 0, 0})) : QPointF();
    }
    [[nodiscard]] QPointF arm(int axis) { return gripOn(Handle::Kind::Axis, axis); }

    /// Where the pointer must go for what it holds at `grip`, in that plane through the origin, to move so far.
    [[nodiscard]] QPointF shifted(QPointF grip, Vec3 normal, Vec3 shift) {
        const gfx::Ray ray = viewport().viewAt({}).rayThrough(grip);
        return pixelOf(ray.at(ray.distanceToPlane(Vec3(0), normal).value_or(0)) + shift);
    }

    /// Drags the ring about a world axis, of a gizmo at the origin, with snapping.
    void turn(int axis, float degrees) {
        Vec3 normal(0);
        normal[axis] = 1;
        const QPointF grip = gripOn(Handle::Kind::Axis, axis);
        const gfx::Ray ray = viewport().viewAt({}).rayThrough(grip);
        const Vec3 spoke = ray.at(ray.distanceToPlane(Vec3(0), normal).value_or(0));
        const Mat4 rotation = toMatrix(Transform{.rotation = normal * degrees});
        drag(grip, pixelOf(rotation * Vec4(spoke, 1)), Qt::LeftButton, Qt::ControlModifier);
    }
};

TEST_F(GizmoDrags, AMoveAlongAnAxisShowsAtOnceAndIsOneUndoStep) {
    show(threeBoxes);
    click(pixelOf({0, 0, 0}));
    const QPointF to = shifted(arm(1), {0, 0, 1}, {0, 1, 0}) + QPointF(6, 0);
    pull(arm(1), to);
    EXPECT_EQ(hueAt({-0.3F, 0.8F, 0.5F}), "g");
    mouse(QTest::MouseRelease, Qt::LeftButton, to);

    const DVec3 position = transformOf("green").position;
    EXPECT_NEAR(position.y, 1, 0.05);
    EXPECT_EQ(DVec2(position.x, position.z), DVec2(0));
    EXPECT_EQ(document().undoStack().count(), 1);
    press(QKeySequence::Undo);
    EXPECT_EQ(transformOf("green").position, DVec3(0));
}

TEST_F(GizmoDrags, APlaneMovesOnTwoAxesAndSnaps) {
    show(threeBoxes);
    selection().set({"red", "blue"});
    tap(Qt::Key_Y);
    const QPointF grip = gripOn(Handle::Kind::Plane, 1);
    drag(grip, shifted(grip, {0, 1, 0}, {1.1F, 0, -1.4F}));
    EXPECT_EQ(transformOf("red").position, DVec3(-2, 0, -1.5));
    EXPECT_EQ(transformOf("blue").position, DVec3(4, 0, -1.5));
}

TEST_F(GizmoDrags, EscapeOrGoingBackLeavesNoStep) {
    show(threeBoxes);
    selection().select("green");
    const QPointF grip = arm(0);
    pull(grip, grip + QPointF(60, 0));
    ASSERT_GT(transformOf("green").position.x, 0.1);
    tap(Qt::Key_Delete);
    tap(Qt::Key_Escape);
    mouse(QTest::MouseMove, Qt::NoButton, grip + QPointF(90, 0));
    mouse(QTest::MouseRelease, Qt::LeftButton, grip + QPointF(90, 0));
    ASSERT_NE(document().find("green"), nullptr);
    EXPECT_EQ(transformOf("green").position, DVec3(0));

    pull(grip, grip + QPointF(60, 0));
    mouse(QTest::MouseMove, Qt::NoButton, grip);
    mouse(QTest::MouseRelease, Qt::LeftButton, grip);
    EXPECT_EQ(document().undoStack().count(), 0);
    EXPECT_EQ(selection().current(), "green");
}

TEST_F(GizmoDrags, WorldAndLocalAxesHoldUnderATurnedScaledParent) {
    show(R"("objects": [{"id": "ground", "scale": [9, 1, 9], "components": [{"type": "Mesh", "shape": "plane"}]},
        {"id": "parent", "rotation": [0, 90, 0], "scale": [2, 2, 2]},
        {"id": "child", "parent": "parent", "components": [{"type": "Mesh"}]}])");
    selection().select("child");
    drag(arm(0), shifted(arm(0), {0, 1, 0}, {2, 0, 0}), Qt::LeftButton, Qt::ControlModifier);
    EXPECT_EQ(transformOf("child").position, DVec3(0, 0, 1));

    document().undoStack().undo();
    tap(Qt::Key_T);
    drag(arm(0), shifted(arm(0), {0, 1, 0}, {0, 0, -2}), Qt::LeftButton, Qt::ControlModifier);
    EXPECT_EQ(transformOf("child").position, DVec3(1, 0, 0));
}

TEST_F(GizmoDrags, ATurnKeepsTypedAnglesAndSwingsASelectionAboutItsMiddle) {
    show(threeBoxes);
    ASSERT_TRUE(document().change("Type", {"red"}, [](SceneObject& it) { it.transform.rotation = {90, 370, 90}; }));
    selection().set({"red", "blue"});
    tap(Qt::Key_E);
    turn(1, 88);
    EXPECT_EQ(transformOf("red").rotation, DVec3(90, 460, 90));
    EXPECT_EQ(transformOf("red").position, DVec3(0, 0, 3));
    EXPECT_EQ(transformOf("blue").position, DVec3(0, 0, -3));
}

TEST_F(GizmoDrags, ATurnIsAboutTheWorldsAxisWhateverTheAnglesAndMirrorsAbove) {
    show(R"("objects": [{"id": "parent", "rotation": [10, 20, 30], "scale": [-1, 1, 1]},
        {"id": "child", "parent": "parent", "rotation": [40, 50, 60], "components": [{"type": "Mesh"}]}])");
    const DMat4 expected = toMatrix(SceneTransform{.rotation = {0, 0, 45}}) * document().worldMatrix("child");
    selection().select("child");
    tap(Qt::Key_E);
    turn(2, 45);
    for (int column = 0; column < 4; ++column) {
        EXPECT_LT(glm::distance(document().worldMatrix("child")[column], expected[column]), 1e-3) << column;
    }
}

TEST_F(GizmoDrags, ScalesOneAxisOrAllAndNeverToNothing) {
    show(threeBoxes);
    selection().select("green");
    tap(Qt::Key_R);
    const QPointF middle = pixelOf({0, 0, 0});
    const gfx::Ray ray = viewport().viewAt({}).rayThrough(arm(0));
    drag(arm(0), pixelOf(2.0F * ray.at(ray.distanceToPlane(Vec3(0), {0, 1, 0}).value_or(0))), Qt::LeftButton,
         Qt::ControlModifier);
    EXPECT_EQ(transformOf("green").scale, DVec3(2, 1, 1));
    drag(middle, middle + QPointF(gfx::Gizmo::lengthPixels, 0));
    EXPECT_EQ(transformOf("green").scale, DVec3(4, 2, 2));
    drag(arm(1), middle + QPointF(0, 40));
    EXPECT_EQ(transformOf("green").scale, DVec3(4, 0.02, 2));
}

} // namespace
} // namespace fw::test
