#include "tests/app/program.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

TEST(ScriptedRun, ThreeProcessesGiveTheSameTrace) {
    TempFolder folder;
    folder.write("scene.json", R"({"format": "framewalk-scene", "version": 1, "settings": {"seed": 5},
        "prefabs": {"Box": [{"id": "box", "components": [{"type": "Collider"}, {"type": "RigidBody"}, {"type": "Script",
            "source": "function onCollision(self, other) print(other, ('%a'):format(self.object.position.x)) end"}]}]},
        "objects": [{"id": "floor", "scale": [20, 1, 20], "components": [{"type": "Collider"}]},
                    {"id": "dealer", "components": [{"type": "Script", "file": "dealer.lua"}]}]})");
    folder.write("dealer.lua", R"(
        function init(self)
          self.boxes = {}
          for name in pairs{ash = 1, birch = 1, cedar = 1, elm = 1, fir = 1, oak = 1, pine = 1, yew = 1} do
            local box = world.spawn("Box", {position = {math.random(), 1 + 4 * math.random(), math.random()}})
            self.boxes[{name}] = box
          end
        end
        function fixedUpdate(self)
          for key, box in pairs(self.boxes) do
            box:applyForce{math.random(-9, 9), 0, 0}
            if world.frame() == 30 then print(key, key[1], box, function() end) end
          end
        end)");
    const auto trace = [&folder] {
        return runProgram({"run", "scene.json", "--frames", "90", "--trace", "-"}, folder.path());
    };
    const Outcome first = trace();
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_THAT(first.out, testing::HasSubstr("onCollision"));
    EXPECT_THAT(first.out, testing::HasSubstr(R"(table: #15\tyew\tBox#8)"));
    EXPECT_TRUE(trace().out == first.out);
    EXPECT_TRUE(trace().out == first.out);
}

TEST(ScriptedRun, LoadsAPluginAndRefusesAnOutdatedOne) {
    const auto runWith = [](const std::string& plugin) {
        return runProgram({"run", "planets.json", "--frames", "1", "--trace", "-", "--plugin", plugin},
                          sourceFolder() / "examples/plugin");
    };
    const Outcome loaded = runWith(FRAMEWALK_ORBIT_PLUGIN);
    EXPECT_EQ(loaded.status, 0);
    EXPECT_THAT(loaded.out, testing::HasSubstr(R"("Orbit")"));

    const Outcome refused = runWith(FRAMEWALK_OUTDATED_PLUGIN);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, testing::HasSubstr("built for Framewalk 0.0.9"));
}

} // namespace
} // namespace fw::test
