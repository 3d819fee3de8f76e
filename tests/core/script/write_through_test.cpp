#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

/// What `init` prints or fails with, given the object `o`, its `body`, its `camera` and its `rules`.
std::string withComponents(const std::string& body) {
    SceneObject object = scripted("a", "function init(self) local o = self.object local body, camera, rules = "
                                       "o:component(0), o:component(1), o:component(2)\n" +
                                           body + "\nend");
    object.components.insert(object.components.begin(),
                             {{"RigidBody", "", {}}, {"Camera", "", {}}, {"Rules", "", {{"rules", RuleList(1)}}}});
    ScriptRun run(sceneOf({object}));
    run.through(0);
    return run.texts.empty() ? run.logs.at(0) : run.problems.front() + ": " + run.texts.front();
}

TEST(WriteThrough, EveryWayToSpellADirectWriteTakesEffect) {
    for (const std::string write : {
             "body.velocity.y = 5",
             "body.velocity[2] = 5",
             "body['velocity'][\"y\"] = 5",
             "body[ [[velocity]] ].y = 5",
             "local name, axis = 'velocity', 'y' body[name][axis] = 5",
             "for _, name in ipairs{'velocity'} do body[name].y = 5 end",
             "for i = 2, 2 do body['velo' .. 'city'][i] = 5 end",
             "for i = 1, 1 do local i = 'velocity' body[i].y = 5 end",
             "body:get('velocity').y = 5",
             "body.object:component'RigidBody'.velocity.y = 5",
             "local all = {{body}} all[1][1].velocity.y = 5",
             ";(body.velocity).y = 5",
             ";(o.position.x >= .5e+1 and o.position or body.velocity).y = 5",
             "local n n, body.velocity.y = 1, 5",
             "body -- a comment\n.velocity\n.y = 5",
             "local t = {f = function() body.velocity.y, t = 5 end} t.f()",
             "goto on ::on:: body.velocity.y = 5",
             "local _through, _ENV <const> = 1, {print = print} body.velocity.y = 5",
             "repeat local b = body until (function() b.velocity.y = 5 return true end)()",
             "coroutine.wrap(function() body.velocity.y = body.velocity.y + 5 end)()",
         }) {
        EXPECT_EQ(withComponents(write + " print(body.velocity)"), "(0, 5, 0)") << write;
    }
}

TEST(WriteThrough, ReachesTransformsAndRectangles) {
    EXPECT_EQ(withComponents("o.position.x, o.position.y = 1, 2 o.worldPosition.z = 3 o.rotation.y = 90 o.scale.x = 2 "
                             "print(o.position, o.rotation, o.scale)"),
              "(1, 2, 3)\t(0, 90, 0)\t(2, 1, 1)");
    EXPECT_EQ(withComponents("camera.viewport[3] = 0.5 print(table.concat(camera.viewport, ' '))"), "0 0 0.5 1");
}

TEST(WriteThrough, ACopyThatIsKeptStaysACopy) {
    EXPECT_EQ(withComponents("local p = o.position p.x = 1 o.position.y = 2 print(p, o.position)"),
              "(1, 0, 0)\t(0, 2, 0)");
    EXPECT_EQ(withComponents("self.position = o.position self.position.x = 1 print(self.position, o.position)"),
              "(1, 0, 0)\t(0, 0, 0)");
    EXPECT_EQ(withComponents("self.velocity = body.velocity o:component('Script').velocity.y = 1 "
                             "print(self.velocity, body.velocity)"),
              "(0, 1, 0)\t(0, 0, 0)");
    EXPECT_EQ(withComponents("local v = body.velocity v.y = 5 body.velocity = v v.y = 6 print(body.velocity)"),
              "(0, 5, 0)");
}

TEST(WriteThrough, AWriteThatCannotTakeEffectNamesItsLine) {
    const auto failsWith = [](const std::string& text) {
        return testing::AllOf(testing::StartsWith("a[3]:2 script-error"), testing::HasSubstr(text));
    };
    EXPECT_THAT(withComponents("rules.rules[1].target = 'b'"), failsWith("Rules.rules: it cannot be changed"));
    EXPECT_THAT(withComponents("body.moveAxes.x = 2"), failsWith("from 0 to 1"));
    EXPECT_THAT(withComponents("camera.viewport.width = 2"), failsWith("Camera.viewport"));
}

TEST(WriteThrough, PlainTablesBehaveAsInPlainLua) {
    EXPECT_EQ(evaluate("local reads = 0 local size = {} "
                       "local t = setmetatable({}, {__index = function() reads = reads + 1 return size end}) "
                       "t.size.x = 1 local u = {t.size.x, y = 2} print(reads, u[1], u.y, rawget(t, 'size'))"),
              "2 1 2 nil");
    EXPECT_EQ(evaluate("local body body.velocity.y = 1"), "attempt to index a nil value (local 'body')");
    EXPECT_EQ(evaluate("self.body.velocity.y = 1"), "attempt to index a nil value (field 'body')");
    EXPECT_EQ(evaluate("self.velocity.y = 1"), "attempt to index a nil value (field 'velocity')");
}

} // namespace
} // namespace fw::test
