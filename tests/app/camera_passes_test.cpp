#include "tests/app/rendered_picture.h"

namespace fw::test {
namespace {

/// The screen is split between the cameras `left` and `right`, each of which sees 4 units each way.
class CameraPasses : public RenderedPicture {
protected:
    /// The body of a `draw`, in which `first` says whether it is the left camera's pass.
    static std::string drawScript(const std::string& body) {
        return R"({"type": "Script", "source": "function draw(self) local first = world.camera().id == 'left' )" +
               body + R"( end"})";
    }

    void showObjects(const std::string& objects) {
        const std::string lens =
            R"("position": [0, 0, 5], "components": [{"type": "Camera", "projection": "orthographic", "size": 4, )";
        folder.write("scene.json", R"({"format": "framewalk-scene", "version": 1, "objects": [{"id": "left", )" + lens +
                                       R"("viewport": [0, 0, 0.5, 1]}]}, {"id": "right", )" + lens +
                                       R"("viewport": [0.5, 0, 0.5, 1]}]}, )" + objects + "]}");
        EXPECT_EQ(renderScene("128x64"), "");
    }

    /// What the left and the right camera show so far down their middle, as in `r|b`.
    [[nodiscard]] std::string bothAt(double down = 0.5) const { return hueAt(0.25, down) + "|" + hueAt(0.75, down); }

    const std::string redMesh = R"({"type": "Mesh", "color": "#ff0000"})";
};

TEST_F(CameraPasses, ShowAMeshInTheColourThatItHadForThatCamera) {
    folder.write("scene.json", faultFile("window/colour-per-camera.json").dump());
    renderScene("128x64");
    EXPECT_EQ(bothAt(), "r|b");
}

TEST_F(CameraPasses, ShowAChangeAfterAMeshOnlyToTheNextCamera) {
    showObjects(R"({"id": "box", "components": [)" + redMesh + ", " +
                drawScript("self.object:component('Mesh').color = first and '#00ff00' or '#0000ff'") + "]}");
    EXPECT_EQ(bothAt(), "r|g");
}

TEST_F(CameraPasses, ShowAMeshThatWasVisibleAndTheTextureThatItHad) {
    showObjects(R"({"id": "box", "components": [)" + drawScript("self.object:component('Mesh').visible = first") +
                ", " + redMesh + "]}");
    EXPECT_EQ(bothAt(), "r|");

    folder.write("corners.png", readBytes(sourceFolder() / "tests/data/import/gltf/corners.png"));
    showObjects(R"({"id": "card", "components": [)" +
                drawScript("self.object:component('Mesh').texture = first and 'corners.png' or ''") +
                R"(, {"type": "Mesh", "shape": "quad", "size": [4, 4, 1]}]})");
    EXPECT_EQ(hueAt(0.1, 0.75) + "|" + hueAt(0.6, 0.75), "g|rgb");
}

TEST_F(CameraPasses, ShowAMeshWhereItsAncestorsHadPutIt) {
    const std::string box =
        R"({"id": "arm", "parent": "base"}, {"id": "box", "parent": "arm", "components": [)" + redMesh + "]}";
    showObjects(R"({"id": "base", "components": [)" +
                drawScript("self.object.position = vec(0, first and 1 or -1, 0)") + "]}, " + box);
    EXPECT_EQ(bothAt(0.25), "r|");
    EXPECT_EQ(bothAt(0.75), "|r");

    showObjects(
        R"({"id": "base"}, )" + box + R"(, {"id": "hook", "components": [)" +
        drawScript("world.find('arm'):setParent(self.object) self.object.position = vec(0, first and 1 or -1, 0)") +
        "]}");
    EXPECT_EQ(bothAt(0.5), "r|");
    EXPECT_EQ(bothAt(0.25), "|r");
}

TEST_F(CameraPasses, SeeEachMeshThroughTheCameraAsItWasThen) {
    showObjects(
        R"({"id": "before", "components": [)" + redMesh + ", " +
        drawScript(
            "if first then world.camera().position = vec(0, -2, 5) world.camera():component('Camera').size = 8 end") +
        R"(]}, {"id": "after", "position": [0, 0, -1], "components": [{"type": "Mesh", "color": "#0000ff"}, )" +
        drawScript("world.find('left').position = vec(99, 0, 0)") + "]}");
    EXPECT_EQ(bothAt(0.5), "r|r");
    EXPECT_EQ(bothAt(0.25), "b|");
    EXPECT_EQ(bothAt(0.35), "|");
}

TEST_F(CameraPasses, AreLitByTheLightsAsTheyLeftThem) {
    showObjects(R"({"id": "box", "components": [{"type": "Mesh"}, {"type": "Light", "kind": "ambient"}, )" +
                drawScript("self.object:component('Light').color = first and '#00ff00' or '#0000ff'") + "]}");
    EXPECT_EQ(bothAt(), "g|b");
}

} // namespace
} // namespace fw::test
