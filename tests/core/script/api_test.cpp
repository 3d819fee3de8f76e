#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The scene, with a last object `s` that runs the script.
Scene withScript(const std::string& json, std::string source, Fields properties = {}) {
    Scene scene = sceneOf(json);
    scene.objects.push_back(scripted("s", std::move(source), std::move(properties)));
    return scene;
}

TEST(LuaApi, GivesEachCallbackItsArguments) {
    WorldOptions options;
    options.recording = {
        {1, KeyInput{"A", true}}, {1, MouseInput{MouseButton::Right, true, {0.25, 0.5}}}, {2, KeyInput{"A", false}}};
    ScriptRun run(withScript(R"("settings": {"frameRate": 4, "fixedRate": 2}, "objects": [])", R"(
        function init(self) self.object:setAlarm(3, 2) end
        function onEvent(self, event) print(event.name, event.value, event.sender) end
        function onAlarm(self, slot) print("alarm", slot, world.frame(), world.time()) end
        function onKey(self, key) print("held", key, world.isKeyHeld("A"), world.isKeyHeld("B")) end
        function onKeyPress(self, key) print("press", key) end
        function onKeyRelease(self, key) print("release", key) end
        function onMouse(self, mouse) print(mouse.button, mouse.down, mouse.at, world.isButtonHeld("right")) end
        function fixedUpdate(self, dt) print(world.phase(), dt) end
        function update(self, dt) print(world.phase(), dt) end)"),
                  options);
    EXPECT_THAT(run.through(2).logs,
                ElementsAre("ready\tnil\tnil", "held\tA\ttrue\tfalse", "press\tA", "right\ttrue\t(0.25, 0.5, 0)\ttrue",
                            "update\t0.25", "alarm\t3\t2\t0.5", "release\tA", "fixedUpdate\t0.5", "update\t0.25"));
}

TEST(LuaApi, GivesEachComponentItsOwnGlobalsAndLocals) {
    const std::string source = "local n = 0 function update() n = n + 1 g = (g or 0) + 10 print(n + g) end";
    ScriptRun run(sceneOf({scripted("a", source), scripted("b", source)}));
    EXPECT_THAT(run.through(2).logs, ElementsAre("11", "11", "22", "22"));
}

TEST(LuaApi, ReadsAndWritesTransformsAndTheHierarchy) {
    ScriptRun run(withScript(R"("objects": [{"id": "p", "name": "Parent", "position": [10, 0, 0], "scale": [2, 2, 2]},
                                            {"id": "c", "parent": "p", "position": [0.1, 1, 0]}])",
                             R"(
        function init(self)
          local p, c = world.find("p"), world.find("c")
          print(c.position.x, c.worldPosition, c.parent == p, p.parent, p.name, p:children()[1], #world.objects())
          print(p:toWorld{1, 0, 0}, p:toLocal{12, 0, 0}, world.find("nobody"))
          c.worldPosition = {14, 0, 0}
          c.rotation = {x = 0, y = 90, z = 0}
          c.scale = vec(1, 2, 3)
          self.object:setParent(p)
        end)"));
    EXPECT_THAT(run.through(0).logs,
                ElementsAre("0.1\t(10.2, 2, 0)\ttrue\tnil\tParent\tc\t3", "(12, 0, 0)\t(1, 0, 0)\tnil"));
    EXPECT_EQ(run.object("c").transform(), (Transform{{2, 0, 0}, {0, 90, 0}, {1, 2, 3}}));
    EXPECT_EQ(run.object("s").position(), Vec3(-5, 0, 0));
}

TEST(LuaApi, RefusesATransformThatIsNotFinite) {
    ScriptRun run(sceneOf({scripted("a", R"(function init(self)
        self.object.position = {0/0, 0, 0}
        self.object.rotation = {1/0, 0, 0}
        self.object.scale = {1e300, 0, 0}
        self.object.worldPosition = {0/0, 0, 0}
        self.object.previousPosition = {0/0, 0, 0}
    end)")}));
    EXPECT_EQ(run.through(1).problems.size(), 5U);
    EXPECT_EQ(run.world().errorCount(), 0U);
    EXPECT_EQ(run.object("a").transform(), Transform{});
}

TEST(LuaApi, ComputesWithVectors) {
    EXPECT_EQ(
        evaluate("print(vec(1, 2, 3) + {1, 1, 1}, 2 * vec(1, 2), -vec(2, 4, 6) / 2, vec(1, 2, 3) * vec(2, 0, 1))"),
        "(2, 3, 4) (2, 4, 0) (-1, -2, -3) (2, 0, 3)");
    EXPECT_EQ(evaluate("local v = vec(3, 4) print(v:length(), v:normalized(), vec():normalized(), v:dot{1, 1, 1}, "
                       "v:distance{3, 4, 2}, vec(1):cross{0, 1, 0}, v:lerp({5, 4, 0}, 0.5), v == vec(3, 4, 0), v[2])"),
              "5.0 (0.6, 0.8, 0) (0, 0, 0) 7.0 2.0 (0, 0, 1) (4, 4, 0) true 4.0");
    EXPECT_EQ(evaluate("local p = self.object.position p.y = 2 print(self.object.position, p)"), "(0, 0, 0) (0, 2, 0)");
}

TEST(LuaApi, ReachesAnyPropertyThroughItsDescription) {
    ScriptRun run(
        withScript(R"("objects": [{"id": "o", "components": [{"type": "Mesh", "id": "body"}, {"type": "Camera"},
        {"type": "Probe", "calls": ["draw"]}, {"type": "Rules", "rules": [{"on": "onKey", "do": "remove"}]}]}])",
                   R"(
        function update(self)
          local o = world.find("o")
          local mesh, camera = o:component("body"), o:component("Camera")
          mesh.color, mesh.shape, mesh.size, mesh.visible = "#ff8800", "sphere", {1, 2, 3}, false
          camera.viewport = {0, 0, 0.5, 1}
          camera:set("fov", 45)
          print(mesh.color, mesh.shape, mesh.size, mesh.visible, camera.viewport[3], camera:get("fov"))
          print(mesh == o:component(0), mesh.type, camera.index, mesh.object, #o:components(), o:component(4), o:component("Spin"))
          print(o:component(2).calls[1], o:component(3).rules[1].action)
        end)"));
    EXPECT_THAT(run.through(1).logs, ElementsAre("#ff8800\tsphere\t(1, 2, 3)\tfalse\t0.5\t45.0",
                                                 "true\tMesh\t1\to\t4\tnil\tnil", "draw\tremove"));
    EXPECT_EQ(*run.world().property({run.object("o").handle(), 0}, "color"), Value(Color{255, 136, 0}));
}

TEST(LuaApi, RefusesAWrongPropertyByName) {
    const auto errorOf = [](const std::string& statement) {
        ScriptRun run(withScript(R"("objects": [{"id": "o", "components": [{"type": "Mesh"}, {"type": "Probe"}]}])",
                                 "function update() local o = world.find('o') " + statement + " end"));
        return run.through(1).texts.at(0);
    };
    EXPECT_THAT(errorOf("o:component(0).colour = '#000000'"),
                HasSubstr(R"(Mesh has no "colour"; did you mean "color"?)"));
    EXPECT_THAT(errorOf("o:component(0).shape = 'ball'"), HasSubstr("Mesh.shape: "));
    EXPECT_THAT(errorOf("o:component(0).size = {0/0, 1, 1}"), HasSubstr("Mesh.size: "));
    EXPECT_THAT(errorOf("o:component(1).calls = {}"), HasSubstr("cannot be changed"));
    EXPECT_THAT(errorOf("o.positon = {1, 2, 3}"), HasSubstr(R"(did you mean "position"?)"));
    EXPECT_THAT(errorOf("o.id = 'x'"), HasSubstr("cannot be assigned"));
    EXPECT_THAT(errorOf("o.remove()"), HasSubstr("with a colon"));
    EXPECT_THAT(errorOf("o:remove{keepChildern = true}"), HasSubstr(R"(did you mean "keepChildren"?)"));
    EXPECT_THAT(errorOf("o:send('x', {f = print})"), HasSubstr("cannot hold a function"));
    EXPECT_THAT(errorOf("local t = {} t.t = t o:send('x', t)"), HasSubstr("nested too deeply"));
}

TEST(LuaApi, RemovesAComponentInsideTheCall) {
    ScriptRun run(sceneOf({scripted("a", R"(
        function update(self)
          local me = world.currentComponent()
          print(me:isActiveAndInitialized())
          coroutine.wrap(function() me:remove() end)()
          print(me:isAlive(), me:isActiveAndInitialized())
        end
        function destroy() print("destroy") end)")}));
    EXPECT_THAT(run.through(2).logs, ElementsAre("true", "destroy", "false\tfalse"));
    EXPECT_THAT(run.problems, IsEmpty());
}

TEST(LuaApi, CopiesAnEventsValue) {
    ScriptRun run(sceneOf({scripted("a", R"(function init(self)
                               local value = {n = 3, at = vec(1, 2, 3), who = self.object, list = {0.5, "x", true}}
                               world.find("b"):send("hit", value)
                               value.n = 4
                           end)"),
                           scripted("b", R"(function onEvent(self, event)
                               local v = event.value
                               if v then print(v.n, v.at, v.who == event.sender, table.unpack(v.list)) end
                           end)")}));
    EXPECT_THAT(run.through(1).logs, ElementsAre("3\t(1, 2, 3)\ttrue\t0.5\tx\ttrue"));
}

TEST(LuaApi, DrawsIntoEachCamerasPass) {
    ScriptRun run(withScript(R"("objects": [{"id": "left", "components": [{"type": "Camera"}]},
                                            {"id": "right", "components": [{"type": "Camera"}]}])",
                             R"(
        function draw()
          world.drawLine({0, 0, 0}, {1, 2, 3}, "#ff0000")
          world.drawSphere({1, 1, 1}, 2)
          world.drawCaption({0.5, 0.25}, world.camera())
        end)"));
    EXPECT_THAT(run.through(1).world().drawPasses()[1].sketches,
                ElementsAre(Sketch{Sketch::Kind::Line, Vec3(0), {1, 2, 3}, {255, 0, 0}, ""},
                            Sketch{Sketch::Kind::Sphere, Vec3(1), Vec3(4), {}, ""},
                            Sketch{Sketch::Kind::Caption, {0.5, 0.25, 0}, Vec3(1), {}, "right"}));
}

TEST(LuaApi, PushesBodiesAndCastsRays) {
    ScriptRun run(withScript(R"("settings": {"gravity": [0, 0, 0], "fixedRate": 60}, "objects": [
        {"id": "ball", "position": [0, -3, 0], "components": [{"type": "Collider"}, {"type": "RigidBody", "mass": 2}]}])",
                             R"(
        function fixedUpdate()
          local ball = world.find("ball")
          local hit = world.castRay({0, 0, 0}, {0, -1, 0})
          print(hit.object, ("%.2f %.2f %.2f"):format(hit.distance, hit.point.y, hit.normal.y))
          print(world.castRay({0, 0, 0}, {0, -1, 0}, 2), world.castRay({0, 0, 0}, {0, -1, 0}, 9, ball))
          ball:applyImpulse{4, 0, 0}
          ball:applyForce{0, 0, 120}
          ball:applyTorque{0, 5, 0}
        end
        function update()
          local body = world.find("ball"):component("RigidBody")
          print(("%.2f %.2f"):format(body.velocity.x, body.velocity.z), body.angularVelocity.y > 0)
        end)"));
    EXPECT_THAT(run.through(1).logs, ElementsAre("ball\t2.50 -2.50 1.00", "nil\tnil", "2.00 1.00\ttrue"));
}

TEST(LuaApi, ChoosesWhereASolidCollisionPutsBack) {
    ScriptRun run(withScript(
        R"("objects": [{"id": "wall", "components": [{"type": "Hitbox", "solid": true}]},
        {"id": "o", "components": [{"type": "Hitbox"}, {"type": "Probe", "calls": ["onCollision"]}]}])",
        "function update() local o = world.find('o') o.previousPosition = o.previousPosition + {0, 5, 0} end"));
    EXPECT_EQ(run.through(1).object("o").position(), Vec3(0, 5, 0));
}

TEST(LuaProperties, TakeTheScenesValuesOfEveryKind) {
    const std::string source = R"(
        properties = {speed = 2.0, lives = 3, on = true, label = "x", up = {0, 1, 0}, door = objectRef(), shot = prefabRef("A")}
        function init(self) print(self.speed, self.lives, self.on, self.label, self.up * 2, self.door, self.shot) end)";
    const Fields given{{"speed", 5},      {"lives", 9}, {"on", false}, {"label", "y"}, {"up", ValueList{1, 2, 3}},
                       {"door", "later"}, {"shot", "B"}};
    ScriptRun run(sceneOf({scripted("given", source, given), scripted("later", source)}));
    EXPECT_THAT(run.through(0).logs,
                ElementsAre("5.0\t9\tfalse\ty\t(2, 4, 6)\tlater\tB", "2.0\t3\ttrue\tx\t(0, 2, 0)\tnil\tA"));
}

TEST(LuaProperties, KeepTheDefaultForAValueOfTheWrongKind) {
    ScriptRun run(sceneOf(
        {scripted("a", "properties = {speed = 2} function init(self) print(self.speed) end", {{"speed", "fast"}})}));
    EXPECT_THAT(run.through(0).logs, ElementsAre("2"));
    EXPECT_THAT(run.problems, ElementsAre(HasSubstr("script-property")));
}

TEST(LuaProperties, NameObjectsOfTheirOwnPrefabInstance) {
    Scene scene =
        sceneOf({scripted("s", "function init() world.spawn('P') world.spawn('P') end"), scripted("glow", "")});
    SceneObject glow = scripted("glow", "");
    glow.parent = "root";
    scene.prefabs.push_back({"P",
                             {scripted("root", "properties = {glow = objectRef('glow')} "
                                               "function init(self) print(self.glow, world.find('glow')) end"),
                              glow},
                             {}});
    EXPECT_THAT(ScriptRun(scene).through(1).logs, ElementsAre("P#1/glow\tP#1/glow", "P#2/glow\tP#2/glow"));
}

TEST(LuaFields, ShowSelfToTheDebugger) {
    ScriptRun run(sceneOf({scripted("a", R"(function init(self)
        self.n, self.v, self.who, self.f, self.nan = 1.5, vec(1, 2, 3), self.object, print, 0/0
        self.list, self.map, self.loop, self.long = {1, 2}, {b = true, [7] = "x"}, {}, {}
        self.loop[1] = self.loop
        for i = 1, 1000 do self.long[i] = i end
    end)")}));
    const Fields fields = run.through(0).fields("a");
    EXPECT_THAT(fields, Contains(Field{"n", 1.5}));
    EXPECT_THAT(fields, Contains(Field{"v", DVec3(1, 2, 3)}));
    EXPECT_THAT(fields, Contains(Field{"who", ObjectRef{"a"}}));
    EXPECT_THAT(fields, Contains(Field{"f", "(a function)"}));
    EXPECT_THAT(fields, Contains(Field{"list", ValueList{1, 2}}));
    EXPECT_THAT(fields, Contains(Field{"map", Fields{{"[7]", "x"}, {"b", true}}}));
    EXPECT_EQ(findField(fields, "long")->as<ValueList>()->back(), Value(Opaque{"(1,000 in all)"}));
    EXPECT_EQ(findField(fields, "object"), nullptr);
    EXPECT_EQ(fields, run.fields("a"));
}

TEST(LuaHazards, NameTheLineThatUsesAStaleHandle) {
    ScriptRun run(sceneOf(
        {scripted("target", ""), scripted("s", R"(function init(self) self.t = world.find("target") self.t:remove() end
        function update(self)
          if world.frame() < 2 then return end
          print(self.t:isAlive(), self.t:isEnabled(), self.t.id)
          print(self.t.position)
          self.t:setEnabled(true)
        end)")}));
    EXPECT_THAT(run.through(3).problems, ElementsAre("s[0]:5 stale-handle", "s[0]:6 stale-handle"));
    EXPECT_THAT(run.logs, ElementsAre("false\tfalse\ttarget", "nil", "false\tfalse\ttarget", "nil"));
}

TEST(LuaHazards, NameTheLineThatUsesAComponentBeforeInitOrAfterDestroy) {
    const std::string source = R"(properties = {other = objectRef(), n = 1}
        function init(self) self.n = self.other:component("Script").n + 1 self.it = self.other:component(0) end
        function update(self) self.it.n = self.it.n + 1 self.object:remove() end
        function destroy(self) print(self.it.n) end)";
    ScriptRun run(sceneOf({scripted("a", source, {{"other", "b"}}), scripted("b", source, {{"other", "a"}})}));
    EXPECT_THAT(run.through(1).problems, ElementsAre("a[0]:2 before-init", "b[0]:4 after-destroy"));
    EXPECT_THAT(run.logs, ElementsAre("4", "nil"));
}

TEST(LuaErrors, EndThatComponentAloneAndNameTheLine) {
    const std::string failing = "function update(self)\n print(self.object)\n return self.none.x\nend";
    ScriptRun run(
        sceneOf({scripted("a", failing), scripted("b", failing), scripted("c", "function update() print('c') end")}));
    EXPECT_THAT(run.through(2).logs, ElementsAre("a", "b", "c", "c"));
    EXPECT_THAT(run.problems, ElementsAre("a[0]:3 script-error", "b[0]:3 script-error"));
    EXPECT_EQ(run.texts[0], "attempt to index a nil value (field 'none')");
}

TEST(LuaErrors, NameTheLineWhateverRaisedThem) {
    ScriptRun run(sceneOf({
        scripted("syntax", "\n\nfunction ("),
        scripted("top", "\nworld.frame()"),
        scripted("table", "function init()\n error({})\nend"),
        scripted("level", "local function f() error('x', 2) end\nfunction init()\n f()\nend"),
        scripted("wrapped", "function init() coroutine.wrap(function()\n error('x')\nend)() end"),
        scripted("deep", "local function f()\n return 1 + f() end function init() f() end"),
        scripted("yield", "function init()\n coroutine.yield() end"),
    }));
    EXPECT_THAT(run.through(1).problems,
                ElementsAre("syntax[0]:3 script-error", "top[0]:2 script-error", "table[0]:2 script-error",
                            "level[0]:3 script-error", "wrapped[0]:2 script-error", "deep[0]:2 script-error",
                            "yield[0]:2 script-error"));
}

TEST(LuaErrors, NameAScriptsFile) {
    const std::string path = "scripts/" + std::string(80, 'x') + "/dör.lua";
    WorldOptions options;
    options.readFile = [&path](const FilePath& file) -> Result<std::string> {
        if (file.path != path) {
            return failure("no such file", file.path);
        }
        return std::string("\xef\xbb\xbf-- door\r\nfunction init()\r\n  error('stuck')\r\nend -- no newline");
    };
    ScriptRun run(sceneOf(R"("objects": [{"id": "a", "components": [{"type": "Script", "file": ")" + path +
                          R"("}, {"type": "Script", "file": "gone.lua"}]}])"),
                  options);
    EXPECT_THAT(run.through(0).problems, ElementsAre(path + ":3 script-error", "gone.lua missing-file"));
    EXPECT_EQ(run.texts[0], "stuck");
}

TEST(LuaProperties, AnOverridesReferenceIsTheScenesThoughThePrefabHasThatIdToo) {
    ScriptRun run(sceneOf(R"json("prefabs": {"Hero": [{"id": "hero", "components": [
          {"type": "Script", "source": "properties = {friend = objectRef(), own = objectRef('hero')} function init(self) print(self.friend and self.friend.id, self.own.id, world.find('hero').id) end"},
          {"type": "Rules"}]}]},
        "objects": [{"id": "hero", "prefab": "Hero"}, {"id": "second", "prefab": "Hero", "overrides": [
          {"object": "hero", "component": 0, "property": "properties", "value": {"friend": {"object": "hero"}}},
          {"object": "hero", "component": 1, "property": "rules", "value": [{"on": "init", "do": "disable", "target": "hero"}]}]}])json"));
    EXPECT_THAT(run.through(0).logs, ElementsAre("nil\thero\thero", "hero\tsecond\tsecond"));
    EXPECT_THAT(run.requests, ElementsAre("0 disable hero"));
}

TEST(LuaEvents, ARulesValueNamesTheMemberOfItsOwnSpawn) {
    ScriptRun run(withScript(R"("prefabs": {"Coin": [{"id": "coin", "components": [{"type": "Rules", "rules": [
          {"on": "init", "do": "send", "target": "s", "event": "look", "value": [{"object": "glow"}]},
          {"on": "init", "do": "send", "target": "s"}, {"on": "init", "do": "move"}]}]},
          {"id": "glow", "parent": "coin"}]}, "objects": [{"id": "glow"}])",
                             "function init() world.spawn('Coin') end "
                             "function onEvent(self, e) if e.sender then print(e.value[1].id) end end"));
    EXPECT_THAT(run.through(3).logs, ElementsAre("Coin#1/glow"));
    EXPECT_THAT(run.texts, ElementsAre(HasSubstr(R"(needs an "event")"), HasSubstr(R"(needs a "position")")));
}

} // namespace
} // namespace fw::test
