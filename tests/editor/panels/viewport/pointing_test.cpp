#include "editor/model/edits/drag_and_drop.h"
#include "editor/panels/viewport/axis_widget.h"
#include "tests/editor/panels/viewport/viewport_test.h"

#include <QMimeData>
#include <glm/glm.hpp>

namespace fw::test {
namespace {

using testing::ElementsAre;

class ViewportPointing : public ViewportTest {
protected:
    /// False if the viewport refuses it.
    bool drop(const QMimeData& data, QPointF pixel) {
        QDragEnterEvent enter(pixel.toPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&viewport(), &enter);
        QDropEvent release(pixel, Qt::CopyAction, &data, Qt::LeftButton, {});
        return enter.isAccepted() && QApplication::sendEvent(&viewport(), &release) && release.isAccepted();
    }

    void wheel(QPointF pixel, int notches) {
        QWheelEvent turn(pixel, viewport().mapToGlobal(pixel), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                         false);
        QApplication::sendEvent(&viewport(), &turn);
    }
};

TEST_F(ViewportPointing, ClicksSelectAddAndClear) {
    show(threeBoxes);
    click(pixelOf({-3, 0, 0}));
    EXPECT_THAT(selection().ids(), ElementsAre("red"));
    click(pixelOf({3, 0, 0}), Qt::ShiftModifier);
    EXPECT_THAT(selection().ids(), ElementsAre("red", "blue"));
    click(pixelOf({-3, 0, 0}), Qt::ControlModifier);
    EXPECT_THAT(selection().ids(), ElementsAre("blue"));
    click({10, 10});
    EXPECT_TRUE(selection().empty());
}

TEST_F(ViewportPointing, AClickTakesTheNearestSurfaceAnIconOrAWholeInstanceFirst) {
    show(R"("settings": {"flat": true},
        "prefabs": {"Cart": [{"id": "cart"}, {"id": "wheel", "parent": "cart", "position": [0, -2, 0], "components": [{"type": "Mesh"}]}]},
        "objects": [{"id": "ball", "scale": [2, 2, 2], "components": [{"type": "Mesh", "shape": "sphere"}]},
                    {"id": "wall", "position": [0, 0, -3], "scale": [-4, 4, 1], "components": [{"type": "Mesh"}]},
                    {"id": "lamp", "position": [-1.5, 1.5, -9], "components": [{"type": "Light"}]},
                    {"id": "one", "prefab": "Cart", "position": [4, 1, 0]}])");
    for (const auto& [point, id] : {std::pair(Vec3(0.6F, 0.6F, 0), "ball"),
                                    {Vec3(-0.9F, -0.9F, 0), "wall"},
                                    {Vec3(-1.5F, 1.5F, 0), "lamp"},
                                    {Vec3(4, -1, 0), "one"},
                                    {Vec3(4, -1, 0), "one/wheel"}}) {
        click(pixelOf(point));
        EXPECT_THAT(selection().ids(), ElementsAre(id));
    }
}

TEST_F(ViewportPointing, ABoxSelectsWhatLiesInsideButNotTheFloorOrTheGroupAround) {
    show(R"("objects": [{"id": "level"},
        {"id": "floor", "parent": "level", "scale": [12, 1, 12], "components": [{"type": "Mesh", "shape": "plane"}]},
        {"id": "a", "parent": "level", "components": [{"type": "Mesh"}]},
        {"id": "b", "parent": "level", "position": [1.5, 0, 0], "components": [{"type": "Mesh"}]},
        {"id": "far", "parent": "level", "position": [-5, 0, 0], "components": [{"type": "Mesh"}]}])");
    drag(pixelOf({-1.2F, 1.5F, 0}), pixelOf({3, -1.5F, 0}));
    EXPECT_THAT(selection().ids(), ElementsAre("a", "b"));
    drag(pixelOf({-4, -1.5F, 0}), pixelOf({-6.5F, 1.5F, 0}), Qt::LeftButton, Qt::ShiftModifier);
    EXPECT_THAT(selection().ids(), ElementsAre("a", "b", "far"));
}

TEST_F(ViewportPointing, OrbitsPansZoomsAndFrames) {
    show(threeBoxes);
    tap(Qt::Key_F);
    const QPointF middle = pixelOf({0, 0, 0});
    const Vec3 eye = viewport().viewAt({}).eye();
    drag({100, 100}, {200, 120}, Qt::MiddleButton);
    EXPECT_GT(glm::distance(viewport().viewAt({}).eye(), eye), 1);
    EXPECT_LT(QLineF(pixelOf({0, 0, 0}), middle).length(), 0.5);

    drag({100, 100}, {140, 70}, Qt::MiddleButton, Qt::ShiftModifier);
    EXPECT_LT(QLineF(pixelOf({0, 0, 0}), middle + QPointF(40, -30)).length(), 0.5);

    const float distance = viewport().camera().distance();
    wheel(pixelOf({0, 0, 0}), 3);
    EXPECT_LT(viewport().camera().distance(), distance * 0.7);
    EXPECT_LT(QLineF(pixelOf({0, 0, 0}), middle + QPointF(40, -30)).length(), 0.5) << "zooms towards the pointer";

    selection().select("blue");
    tap(Qt::Key_F);
    EXPECT_LT(QLineF(pixelOf({3, 0, 0}), middle).length(), 0.5);
    EXPECT_EQ(document().undoStack().count(), 0);
}

TEST_F(ViewportPointing, FliesWhileTheRightButtonIsHeldWithoutChangingTheTool) {
    show(threeBoxes);
    tap(Qt::Key_R);
    const gfx::View before = viewport().viewAt({});
    mouse(QTest::MousePress, Qt::RightButton, {50, 50});
    key(QTest::Press, Qt::Key_W);
    ASSERT_TRUE(QTest::qWaitFor([&] { return before.depthOf(viewport().viewAt({}).eye()) > 0.1F; }));
    key(QTest::Release, Qt::Key_W);
    const Vec3 eye = viewport().viewAt({}).eye();
    mouse(QTest::MouseMove, Qt::NoButton, {150, 50});
    mouse(QTest::MouseRelease, Qt::RightButton, {150, 50});

    EXPECT_LT(glm::distance(viewport().viewAt({}).eye(), eye), 1e-3F);
    EXPECT_GT(glm::dot(viewport().viewAt({}).forward(), before.right()), 0.1F);
    EXPECT_EQ(viewport().options().tool, gfx::Tool::Scale);
}

TEST_F(ViewportPointing, TheAxisWidgetLooksAlongAnAxisUntilTheViewIsTurned) {
    show(threeBoxes);
    auto& axes = child<gfx::AxisWidget>();
    click(axes.pos() + axes.placeOf(0, true));
    EXPECT_EQ(axes.caption(), "Right");
    EXPECT_TRUE(viewport().viewAt({}).isOrthographic());
    EXPECT_EQ(hueAt({0, 0.2F, 0.2F}), "b");
    click(axes.pos() + axes.placeOf(0, true));
    EXPECT_EQ(hueAt({0, 0.2F, 0.2F}), "r");
    tap(Qt::Key_7);
    EXPECT_EQ(axes.caption(), "Top");
    drag({100, 100}, {130, 60}, Qt::MiddleButton);
    EXPECT_EQ(axes.caption(), "Perspective");
}

TEST_F(ViewportPointing, AFlatSceneOpensIn2DWithAllOfItsRoom) {
    show(R"("settings": {"flat": true, "room": {"min": [0, -3000, -100000], "max": [8000, 0, 100000]}}, "objects": [
        {"id": "far", "position": [7000, -2500, -16000], "scale": [400, 400, 1], "components": [{"type": "Mesh", "color": "#ff0000"}]},
        {"id": "near", "position": [500, -500, 16000], "scale": [400, 400, 1], "components": [{"type": "Mesh", "color": "#00ff00"}]}])");
    EXPECT_TRUE(child<QAction>("flatView").isChecked());
    EXPECT_TRUE(viewport().rect().contains(pixelOf({8000, -3000, 0}).toPoint()));
    EXPECT_EQ(hueAt({7000, -2500, 0}), "r");
    EXPECT_EQ(hueAt({500, -500, 0}), "g");

    const QPointF before = pixelOf({500, -500, 0});
    drag({100, 100}, {130, 120}, Qt::MiddleButton);
    EXPECT_LT(QLineF(pixelOf({500, -500, 0}), before + QPointF(30, 20)).length(), 0.5);
    tap(Qt::Key_2);
    EXPECT_FALSE(viewport().viewAt({}).isOrthographic());
    EXPECT_FALSE(document().isModified());
}

TEST_F(ViewportPointing, ADroppedPrefabStandsOnWhatIsUnderThePointer) {
    show(R"("prefabs": {"Crate": [{"id": "crate", "components": [{"type": "Mesh"}]}]},
            "objects": [{"id": "table", "scale": [8, 2, 8], "components": [{"type": "Mesh"}]}])");
    QMimeData crate;
    crate.setData(prefabMimeType, "Crate");
    ASSERT_TRUE(drop(crate, pixelOf({2, 1, -1})));
    EXPECT_EQ(document().find(selection().current())->prefab, "Crate");
    EXPECT_EQ(transformOf(selection().current()).position, DVec3(2, 1.5, -1));
    EXPECT_EQ(document().undoStack().count(), 1);

    document().setScope("Crate");
    EXPECT_FALSE(drop(crate, {100, 100})) << "a prefab cannot hold itself";
    EXPECT_EQ(document().undoStack().count(), 1);
}

TEST_F(ViewportPointing, LeavingAPrefabBringsTheScenesViewBack) {
    show(R"("prefabs": {"Crate": [{"id": "crate", "components": [{"type": "Mesh"}]}]},
            "objects": [{"id": "table", "scale": [8, 2, 8], "components": [{"type": "Mesh"}]}])");
    selection().select("table");
    const Vec3 before = viewport().viewAt({}).eye();
    document().setScope("Crate");
    EXPECT_NE(viewport().viewAt({}).eye(), before);
    trigger("leavePrefab");
    EXPECT_EQ(viewport().viewAt({}).eye(), before);
}

TEST_F(ViewportPointing, ADroppedModelGetsAPathRelativeToTheScene) {
    show(threeBoxes);
    QMimeData model;
    model.setUrls({QUrl::fromLocalFile(QString::fromStdString(writeSquareModel(folder).string()))});
    ASSERT_TRUE(drop(model, pixelOf({1, 0, 2})));
    const SceneObject& added = *document().find(selection().current());
    EXPECT_EQ(added.name, "square");
    EXPECT_EQ(*findField(added.components.at(0).properties, "file"), Value(FilePath{"square.gltf"}));
    EXPECT_EQ(added.transform.position, DVec3(1, 1, 2));
}

} // namespace
} // namespace fw::test
