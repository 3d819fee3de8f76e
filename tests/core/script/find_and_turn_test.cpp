#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(LuaSearch, FindsByNameAndTag) {
    ScriptRun run(sceneOf(R"json("objects": [
        {"id": "x", "name": "Bat", "tags": ["foe", "air"]}, {"id": "y", "name": "Bat", "tags": ["foe"]},
        {"id": "s", "components": [{"type": "Script", "source":
         "function init(self) local bat = world.findByName('Bat') print(bat, world.findByName('Cat'), #world.findTagged('no'), table.unpack(world.findTagged('foe'))) print(bat:hasTag('air'), self.object:hasTag('air'), table.concat(bat.tags, '+')) end"}]}])json"));
    EXPECT_THAT(run.through(0).logs, ElementsAre("x\tnil\t0\tx\ty", "true\tfalse\tfoe+air"));
}

/// What a script of an object at (1, 0, 0) under that parent prints.
Lines turnedUnder(const SceneTransform& parent, const std::string& body) {
    Scene scene =
        sceneOf({object("parent"), scripted("a", "function init(self) local o = self.object " + body + " end"),
                 object("goal", {}, {}, {3, 4, 5})});
    scene.objects[0].transform = parent;
    scene.objects[1].parent = "parent";
    scene.objects[1].transform.position = {1, 0, 0};
    ScriptRun run(scene);
    EXPECT_THAT(run.through(0).texts, IsEmpty());
    return run.logs;
}

TEST(LuaTurning, WorldRotationTakesInTheAncestors) {
    EXPECT_THAT(turnedUnder({.rotation{0, 90, 0}, .scale{1, 2, 3}},
                            "print(o.worldRotation) o.worldRotation = {30, 0, 0} print(o.rotation) o.worldRotation.y = "
                            "90 print(o.rotation)"),
                ElementsAre("(0, 90, 0)", "(30, -90, 0)", "(30, 0, 0)"));
    EXPECT_THAT(turnedUnder({}, "o.worldRotation = {120, 400, 0} print(o.worldRotation)"),
                ElementsAre("(120, 400, 0)"));
}

TEST(LuaTurning, LookAtFacesTheTargetUnderAnyParent) {
    for (const SceneTransform& parent :
         {SceneTransform{}, {{1, 2, 3}, {20, 70, -40}, {1, 3, 0.5}}, {.scale{-1, 1, 1}}}) {
        EXPECT_THAT(turnedUnder(parent, "o:lookAt(world.find('goal')) local p = o:toLocal({3, 4, 5}) "
                                        "print(p:normalized():distance({0, 0, -1}) < 1e-5)"),
                    ElementsAre("true"));
    }
    EXPECT_THAT(turnedUnder({}, "o:lookAt({5, 0, 0}) print(o.rotation) o:lookAt({1, -5, 0}) print(o.rotation) "
                                "o:lookAt(o) print(o.rotation) o:lookAt({1, 0, -1}, {1, 0, 0}) print(o.rotation)"),
                ElementsAre("(0, -90, 0)", "(-90, -90, 0)", "(-90, -90, 0)", "(0, 0, -90)"));
}

} // namespace
} // namespace fw::test
