#include "core/world/engine_profile.h"
#include "tests/editor/panels/viewport/viewport_test.h"

namespace fw::test {
namespace {

class GameView : public ViewportTest {
protected:
    /// What the middles of the screen's halves show, as in `r|b`.
    [[nodiscard]] std::string halves() {
        const QImage game = screen().copy(viewport().gameScreen().toRect());
        const auto hue = [&](int quarter) {
            return hueOf(game.pixelColor(game.width() * quarter / 4, game.height() / 2));
        };
        return hue(1) + "|" + hue(3);
    }
};

TEST_F(GameView, EachCameraShowsWhatItWasGivenForwardsAndBack) {
    // The box goes to the camera that is drawing, and in the first frame it is red for the left one.
    show(R"("objects": [
        {"id": "left", "position": [-9, 0, 3], "components": [{"type": "Camera", "viewport": [0, 0, 0.5, 1]}]},
        {"id": "right", "position": [9, 0, 3], "components": [{"type": "Camera", "viewport": [0.5, 0, 0.5, 1]}]},
        {"id": "box", "components": [{"type": "Script", "source": "function update(self) self.frames = (self.frames or 0) + 1 self.object.position = vec(0, 50, 0) end function draw(self) self.object.position = world.camera().position - vec(0, 0, 3) self.object:component('Mesh').color = world.camera().id == 'right' and '#0000ff' or self.frames == 1 and '#ff0000' or '#00ff00' end"},
            {"type": "Mesh"}]}])");
    tap(Qt::Key_G);
    while (!session().isActive() || session().moment()->position().frame < 2) {
        session().step(Step::Frame);
    }
    EXPECT_EQ(halves(), "g|b");

    std::vector<std::string> seen;
    while (session().moment()->position().frame == 2) {
        session().step(Step::Call, Direction::Backward);
        seen.push_back(halves());
    }
    // Before each of the four calls of draw, before update, and at the end of the first frame.
    EXPECT_THAT(seen, testing::ElementsAre("g|", "g|", "|", "|", "r|b", "r|b"));

    session().seekFrame(2);
    for (int step = 0; step < 4 && session().moment()->span().phase != idOf(Phase::Update); ++step) {
        session().step(Step::Phase, Direction::Backward);
    }
    ASSERT_EQ(session().moment()->span().phase, idOf(Phase::Update));
    EXPECT_EQ(halves(), "r|b");
}

} // namespace
} // namespace fw::test
