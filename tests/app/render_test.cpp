#include "core/assets/image.h"
#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

class RenderCommand : public testing::Test {
protected:
    Outcome render(const std::string& objects, std::vector<std::string> options) {
        folder.write("scene.json", R"({"format": "framewalk-scene", "version": 1, "objects": [)" + objects + "]}");
        options.insert(options.begin(), {"render", "scene.json", "-o", "out.png"});
        return runProgram(options, folder.path());
    }

    [[nodiscard]] Image picture() const {
        const auto decoded = decodeImage(readBytes(folder.path() / "out.png"));
        return decoded ? *decoded : Image{};
    }

    /// Whether the pixel so far across and down is mostly red.
    [[nodiscard]] bool isRedAt(double across, double down) const {
        const Image image = picture();
        const auto at =
            static_cast<std::size_t>(int(down * image.height) * image.width + int(across * image.width)) * 4;
        return image.rgba.at(at) > 2 * image.rgba.at(at + 1) + 50;
    }

    TempFolder folder;
};

const std::string boxThatRises = R"(
    {"id": "eye", "position": [0, 0, 5], "components": [{"type": "Camera", "projection": "orthographic", "size": 4}]},
    {"id": "box", "components": [{"type": "Mesh", "color": "#ff0000"}, {"type": "Rules", "rules": [
        {"on": "update", "if": {"frame": 2}, "do": "move", "position": [0, 1, 0]}]}]})";

TEST_F(RenderCommand, DrawsTheFrameAskedForWithoutADisplay) {
    const Outcome first = render(boxThatRises, {"--frame", "1", "--size", "200x100"});
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_EQ(first.err, "");
    EXPECT_EQ(std::pair(picture().width, picture().height), std::pair(200, 100));
    EXPECT_TRUE(isRedAt(0.5, 0.5));

    ASSERT_EQ(render(boxThatRises, {"--frame", "2", "--size", "200x100"}).status, 0);
    EXPECT_FALSE(isRedAt(0.5, 0.5));
    EXPECT_TRUE(isRedAt(0.5, 0.25));
}

TEST_F(RenderCommand, LeavesOutWhatARecordingDisabled) {
    folder.write("input.jsonl", R"({"frame": 1, "do": "disable", "target": "box"})");
    ASSERT_EQ(render(boxThatRises, {"--frame", "1", "--size", "200x100", "--input", "input.jsonl"}).status, 0);
    EXPECT_FALSE(isRedAt(0.5, 0.5));
}

TEST_F(RenderCommand, FramesASceneWithoutCamerasAndWarnsOfABrokenModel) {
    folder.write("broken.glb", "not a model");
    const Outcome outcome =
        render(R"({"id": "box", "position": [500, 0, 0], "components": [{"type": "Mesh", "color": "#ff0000"},
                                       {"type": "Mesh", "file": "broken.glb", "size": [0.5, 0.5, 0.5]}]})",
               {"--frame", "0", "--size", "100x100"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::HasSubstr("broken.glb"));
    EXPECT_TRUE(isRedAt(0.5, 0.5));
}

TEST_F(RenderCommand, AScriptsErrorFailsItButThePictureIsWritten) {
    const Outcome outcome = render(R"x({"id": "a", "components": [{"type": "Script", "source":
        "function draw(self) error('no paint') end"}]})x",
                                   {"--frame", "1", "--size", "10x10"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("no paint"));
    EXPECT_EQ(picture().width, 10);
}

TEST_F(RenderCommand, RefusesASizeThatIsNone) {
    for (const char* size : {"0x10", "100", "-5x5", "9000x10", "1e3x10"}) {
        const Outcome outcome = render("", {"--frame", "1", "--size", size});
        EXPECT_EQ(outcome.status, 2) << size;
        EXPECT_THAT(outcome.err, testing::HasSubstr("--size"));
    }
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "out.png"));
}

} // namespace
} // namespace fw::test
