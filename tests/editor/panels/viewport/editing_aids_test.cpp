#include "editor/model/edits/id_edits.h"
#include "editor/panels/tree/row_delegate.h"
#include "editor/panels/tree/tree_view.h"
#include "editor/panels/viewport/camera_preview.h"
#include "tests/editor/panels/viewport/viewport_test.h"

#include <QToolButton>
#include <glm/glm.hpp>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class EditingAids : public ViewportTest {
protected:
    void showStack() {
        show(R"("settings": {"flat": true}, "objects": [
            {"id": "back", "position": [0, 0, -2], "scale": [3, 3, 1], "components": [{"type": "Mesh", "color": "#0000ff"}]},
            {"id": "group", "position": [0, 0, 1]},
            {"id": "front", "parent": "group", "components": [{"type": "Mesh", "color": "#ff0000"}]},
            {"id": "eye", "position": [0, 2.5, 9], "components": [{"type": "Camera"}]}])");
    }
    void clickToggle(const ObjectId& id, QRect RowParts::*part) {
        auto& tree = child<TreeView>();
        const QRect row = tree.visualRect(tree.rows().index(tree.rows().rowOf(id)));
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, (rowParts(row, 0).*part).center());
    }
    [[nodiscard]] std::vector<ObjectId> hidden() {
        return services().visibility.idsWith(document(), Visibility::Flag::Hidden);
    }
    [[nodiscard]] std::string previewHue() {
        auto& preview = child<gfx::CameraPreview>();
        return preview.isVisible() ? hueOf(preview.grab().toImage().pixelColor(preview.picture().center())) : "none";
    }

    const Vec3 middle{-0.3F, -0.3F, 1};
};

TEST_F(EditingAids, WhatIsHiddenIsNeitherDrawnNorPickedButTheGameHasIt) {
    showStack();
    clickToggle("group", &RowParts::eye);
    EXPECT_EQ(hueAt(middle), "b");
    click(pixelOf(middle));
    EXPECT_THAT(selection().ids(), ElementsAre("back"));
    EXPECT_FALSE(document().isModified());

    selection().clear();
    trigger("gameCameras");
    EXPECT_EQ(hueOf(colorAt(viewport().viewAt(viewport().rect().center()).project(middle).value_or(QPointF()))), "r");
    trigger("gameCameras");
    session().step(Step::Frame);
    EXPECT_EQ(hueAt(middle), "r");
    session().stop();

    ASSERT_TRUE(document().move({}, {"front"}, {}));
    EXPECT_EQ(hueAt(middle), "r");
    document().undoStack().undo();
    EXPECT_EQ(hueAt(middle), "b");
    viewport().setFocus();
    press(QKeySequence("Shift+H"));
    selection().clear();
    EXPECT_EQ(hueAt(middle), "r");
}

TEST_F(EditingAids, WhatIsLockedIsDrawnButNotPickedBoxedOrDragged) {
    showStack();
    selection().select("group");
    press(Qt::Key_L);
    selection().select("front");
    EXPECT_FALSE(viewport().gizmo());
    EXPECT_EQ(hueAt(middle), "r");
    click(pixelOf(middle));
    EXPECT_THAT(selection().ids(), ElementsAre("back"));
    selection().clear();
    drag(pixelOf({-0.9F, -0.9F, 0}), pixelOf({0.9F, 0.9F, 0}));
    EXPECT_THAT(selection().ids(), IsEmpty());

    clickToggle("group", &RowParts::lock);
    click(pixelOf(middle));
    EXPECT_THAT(selection().ids(), ElementsAre("front"));
}

TEST_F(EditingAids, MarksFollowAnIdStayWithTheirTabAndOutlastTheWindow) {
    showStack();
    clickToggle("group", &RowParts::eye);
    ASSERT_TRUE(changeId(document(), "group", "pack"));
    EXPECT_THAT(hidden(), ElementsAre("pack"));
    document().undoStack().undo();
    EXPECT_THAT(hidden(), ElementsAre("group"));
    viewport().changeCamera([](gfx::FreeCamera& camera) { camera.pan({70, 20}, 400); });
    const Vec3 target = viewport().camera().target();

    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "group"}]})", "other.json");
    EXPECT_THAT(hidden(), IsEmpty());
    EXPECT_FALSE(viewport().viewAt({}).isOrthographic());
    services().openers.open(folder.path() / "scene.json");
    EXPECT_THAT(hidden(), ElementsAre("group"));
    EXPECT_TRUE(viewport().viewAt({}).isOrthographic());
    EXPECT_EQ(viewport().camera().target(), target);

    reopenWindow();
    services().openers.open(folder.path() / "scene.json");
    EXPECT_THAT(hidden(), ElementsAre("group"));
}

TEST_F(EditingAids, ThePreviewShowsTheSelectedCameraAndStaysWhilePinned) {
    show(threeBoxes.substr(0, threeBoxes.size() - 1) +
         R"(, {"id": "eye", "position": [-3, 0, 3], "components": [{"type": "Camera"}]}])");
    EXPECT_EQ(previewHue(), "none");
    selection().select("eye");
    EXPECT_EQ(previewHue(), "r");
    ASSERT_TRUE(document().change({}, {"eye"}, [](SceneObject& object) { object.transform.position.x = 3; }));
    EXPECT_EQ(previewHue(), "b");
    child<QToolButton>("pinPreview").click();
    selection().select("blue");
    EXPECT_EQ(previewHue(), "b");
    ASSERT_TRUE(document().change({}, {"blue"}, [](SceneObject& object) { object.components[0].disabled = true; }));
    EXPECT_EQ(previewHue(), "");
    child<QToolButton>("pinPreview").click();
    EXPECT_EQ(previewHue(), "none");

    ASSERT_TRUE(document().change({}, {"eye"}, [](SceneObject& object) { object.components[0].disabled = true; }));
    selection().select("eye");
    EXPECT_EQ(previewHue(), "none");
}

TEST_F(EditingAids, AligningWorksBothWaysUnderAnyParent) {
    for (const std::string scale : {"[1, 1, 1]", "[3, 0.5, 1]", "[-2, 1, 4]"}) {
        openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [
            {"id": "rig", "position": [1, 2, 3], "rotation": [20, 50, 10], "scale": )" +
                      scale + R"(},
            {"id": "eye", "name": "Eye", "parent": "rig", "components": [{"type": "Camera"}]}]})",
                  scale + ".json");
        selection().select("eye");
        const gfx::View view = viewport().viewAt({});
        trigger("alignToView");
        EXPECT_EQ(document().undoStack().count(), 1);
        EXPECT_EQ(document().undoStack().undoText(), "Align Eye to the view");
        const Mat4 seen = Camera::viewMatrix(document().worldMatrix("eye"));
        viewport().changeCamera([](gfx::FreeCamera& camera) { camera.orbit({90, 40}); });
        trigger("alignViewToObject");
        for (int column = 0; column < 4; ++column) {
            EXPECT_LT(glm::distance(seen[column], view.viewMatrix()[column]), 0.01F) << scale;
            EXPECT_LT(glm::distance(viewport().viewAt({}).viewMatrix()[column], seen[column]), 0.01F) << scale;
        }
    }
    ASSERT_TRUE(document().change({}, {"rig"}, [](SceneObject& object) { object.transform.scale.y = 0; }));
    const SceneTransform before = transformOf("eye");
    trigger("alignToView");
    EXPECT_EQ(transformOf("eye"), before);
}

TEST_F(EditingAids, TheViewAndTheTreeGoWithTheRunToItsNextSceneAndBack) {
    folder.write("two.json", R"({"format": "framewalk-scene", "version": 1, "settings": {"flat": true}, "objects": [
        {"id": "green", "position": [90, 0, 0], "components": [{"type": "Mesh", "color": "#ff0000"}]}]})");
    show(threeBoxes);
    const Vec3 eye = viewport().viewAt({}).eye();
    session().step(Step::Frame);
    session().request({.kind = ActionKind::LoadScene, .scene = "two.json"});
    for (int frames = 0; frames < 3; ++frames) {
        session().step(Step::Frame);
    }
    EXPECT_EQ(hueAt({90, 0, 0}), "r");
    EXPECT_TRUE(viewport().camera().isFlat());
    EXPECT_EQ(child<TreeView>().rows().rowCount(), 1);

    session().seekFrame(0);
    EXPECT_EQ(viewport().viewAt({}).eye(), eye);
    session().seekFrame(3);
    selection().select("green");
    session().stop();
    EXPECT_EQ(viewport().viewAt({}).eye(), eye);
    EXPECT_THAT(selection().ids(), IsEmpty());
}

TEST_F(EditingAids, InASceneWithNothingToSeeNewObjectsLandAtTheOrigin) {
    openScene(R"({"format": "framewalk-scene", "version": 1, "objects": [
        {"id": "camera", "position": [0, 2, 8], "components": [{"type": "Camera"}]},
        {"id": "sun", "position": [-4, 5, 3], "components": [{"type": "Light"}]}]})");
    trigger("addPlane");
    EXPECT_EQ(document().find(selection().current())->transform.position, DVec3(0));
}

} // namespace
} // namespace fw::test
