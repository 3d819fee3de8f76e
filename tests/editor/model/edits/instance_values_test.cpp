#include "tests/editor/support/inspector_fixture.h"

namespace fw::test {
namespace {

class InstanceValues : public InspectorTest {
protected:
    InstanceValues() {
        open(R"json("prefabs": {
            "Lamp": [{"id": "lamp", "scale": [2, 2, 2]}, {"id": "bulb", "parent": "lamp", "position": [0, 1, 0], "components": [
                {"type": "Spin", "speed": 5}, {"type": "Script", "source": "properties = {watts = 40}", "properties": {"watts": 60}},
                {"type": "Rules", "rules": [{"on": "init", "do": "enable", "target": "lamp"}]}]}],
            "Tall": [{"id": "tall", "prefab": "Lamp", "scale": [2, 2, 2]}],
            "Room": [{"id": "room"}, {"id": "desk", "parent": "room", "prefab": "Tall", "scale": [2, 2, 2]}]},
          "objects": [{"id": "same", "prefab": "Lamp", "scale": [2, 2, 2], "components": [{"type": "Spin", "speed": 7}]},
            {"id": "own", "prefab": "Lamp", "scale": [3, 2, 2]}, {"id": "variant", "prefab": "Tall", "scale": [2, 2, 2]},
            {"id": "nest", "prefab": "Room"}])json");
    }

    [[nodiscard]] SceneTransform transformOf(std::string_view id) { return document().find(id)->transform; }
};

TEST_F(InstanceValues, OneThatIsThePrefabsHasNoResetArrow) {
    selection().select("same/bulb");
    for (const QString row : {"position", "Spin/speed", "Script/watts", "Rules/target"}) {
        EXPECT_TRUE(isShown(row)) << row.toStdString();
        EXPECT_FALSE(isShown(row + "/reset")) << row.toStdString();
    }
    selection().select("same");
    EXPECT_FALSE(isShown("scale/reset"));
    EXPECT_TRUE(isShown("Spin/speed/reset"));

    selection().set({"same", "same/bulb"});
    click("Spin/speed/reset");
    EXPECT_THAT(document().authored("same")->overrides, testing::IsEmpty());
    selection().select("own");
    click("scale/reset");
    EXPECT_EQ(transformOf("own").scale, DVec3(2));
}

TEST_F(InstanceValues, ThoseThatHadTheRootsOldRotationOrScaleFollowInOneStep) {
    const std::string original = savedText();
    document().setScope("Lamp");
    selection().select("lamp");
    type("scale", "5");
    type("rotation", "90", 1);
    EXPECT_EQ(document().scope(), "Lamp");
    EXPECT_EQ(selection().current(), "lamp");
    click("backToScene");
    for (const char* id : {"same", "variant", "nest/desk"}) {
        EXPECT_EQ(transformOf(id).scale, DVec3(5, 2, 2)) << id;
        EXPECT_EQ(transformOf(id).rotation, DVec3(0, 90, 0)) << id;
    }
    EXPECT_EQ(transformOf("own").scale, DVec3(3, 2, 2));
    EXPECT_EQ(transformOf("own").rotation, DVec3(0, 90, 0));
    EXPECT_EQ(document().undoStack().count(), 2);
    document().undoStack().setIndex(0);
    EXPECT_EQ(savedText(), original);
}

TEST_F(InstanceValues, ADragDoesNotPickUpAnInstanceWhoseValueItPasses) {
    document().setScope("Lamp");
    document().beginGesture("Scale");
    for (const double x : {3, 4}) {
        ASSERT_TRUE(document().change({}, {"lamp"}, [x](SceneObject& root) { root.transform.scale.x = x; }));
    }
    document().commitGesture();
    document().setScope({});
    EXPECT_EQ(transformOf("same").scale.x, 4);
    EXPECT_EQ(transformOf("own").scale.x, 3);
    EXPECT_EQ(document().undoStack().count(), 1);
}

} // namespace
} // namespace fw::test
