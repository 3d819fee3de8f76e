#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// `child` is under `parent`, and a script's `init` has both, and `other`, as locals.
Scene familyWithScript(const std::string& body) {
    Scene scene = sceneOf(R"("objects": [{"id": "parent"}, {"id": "child", "parent": "parent", "position": [1, 0, 0]},
                                         {"id": "other"}])");
    scene.objects.push_back(scripted("s", "function init() local parent, child, other = world.find('parent'), "
                                          "world.find('child'), world.find('other')\n" +
                                              body + " end"));
    return scene;
}

TEST(TransformLost, AMoveThatCannotKeepTheWorldTransformIsAHazard) {
    for (const auto& [body, cause] : {
             std::pair("other.scale = {0, 0, 0} child:setParent(other)", "zero"),
             {"other.scale = {1, 0, 1} child:setParent(other)", "zero"},
             {"other.scale = {3, 1, 1} child.rotation = {0, 45, 0} child:setParent(other)", "shear"},
             {"parent.scale = {3, 1, 1} child.rotation = {0, 45, 0} child:setParent(nil)", "shear"},
             {"parent.scale = {3, 1, 1} child.rotation = {0, 45, 0} parent:remove{keepChildren = true}", "shear"},
         }) {
        ScriptRun run(familyWithScript(body));
        EXPECT_THAT(run.through(1).problems, ElementsAre(HasSubstr("transform-lost"))) << body;
        EXPECT_THAT(run.texts, ElementsAre(testing::AllOf(HasSubstr("\"child\""), HasSubstr(cause)))) << body;
    }
}

TEST(TransformLost, AMoveThatKeepsItIsNone) {
    for (const char* body : {
             "other.scale = {3, 3, 3} other.rotation = {10, 20, 30} child:setParent(other)",
             "other.scale = {300, 1, -0.01} child.rotation = {0, 90, 0} child:setParent(other)",
             "parent.scale = {0, 0, 0} child:setParent(parent) child:setParent(other)",
         }) {
        EXPECT_EQ(ScriptRun(familyWithScript(body)).through(1).texts, Lines{}) << body;
    }
}

constexpr const char* growTooFar = "parent.scale = {1e30, 1e30, 1e30} child.position = {1e30, 0, 0} ";

TEST(Overflow, AScriptThatReadsOneGetsOneErrorAtItsLine) {
    for (const std::string read : {"child.worldPosition", "child.previousPosition", "child:toWorld{0, 0, 0}"}) {
        ScriptRun run(familyWithScript(growTooFar + ("for i = 1, 2 do local _ = " + read + " end print('on')")));
        EXPECT_EQ(run.through(1).problems, Lines{"s[0]:2 overflow"}) << read;
        EXPECT_THAT(run.texts, ElementsAre(HasSubstr("\"child\"")));
        EXPECT_EQ(run.logs, Lines{"on"});
        EXPECT_EQ(run.world().errorCount(), 1U);
    }
}

TEST(Overflow, AComponentThatUsesOneGivesTheError) {
    for (const char* type : {"Hitbox", "Mover", "Collider"}) {
        Scene scene = familyWithScript(growTooFar);
        scene.objects[1].components.push_back({type, "", {}});
        scene.objects[2].components.push_back({"RigidBody", "", {}});
        EXPECT_THAT(ScriptRun(scene).through(3).texts, ElementsAre(HasSubstr(R"(transform of "child")"))) << type;
    }
}

TEST(Overflow, APointUnderAZeroScaleIsAWarning) {
    ScriptRun run(familyWithScript("parent.scale = {0, 0, 0} child:toLocal{1, 1, 1}"));
    EXPECT_EQ(run.through(0).problems, Lines{"s[0]:2 not-finite"});
    EXPECT_EQ(run.world().errorCount(), 0U);
}

} // namespace
} // namespace fw::test
