#include "core/check/check_scene.h"
#include "serialization/recording/recording_file.h"
#include "tests/core/world/project_fixture.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class FindingObjects : public ProjectFixture {};
class LiveEdit : public ProjectFixture {};

TEST_F(FindingObjects, ByNameLooksInTheInstancesOfTheCallerFromTheInnermostOut) {
    TestWorld world(firstScene(R"("prefabs": {
        "Gun": [{"id": "gun"}, {"id": "tip", "parent": "gun", "name": "Light"}, {"id": "grip", "parent": "gun"}],
        "Car": [{"id": "car"}, {"id": "lamp", "parent": "car", "name": "Light"}, {"id": "seat", "parent": "car"},
                {"id": "g", "parent": "car", "prefab": "Gun"}]},
        "objects": [{"id": "sun", "name": "Light"}, {"id": "a", "prefab": "Car"}, {"id": "b", "prefab": "Car"}])"));
    world->runThrough(0);
    const ObjectHandle spawned = world->spawn("Car");
    world->stepFrame();
    const auto found = [&](const char* name, const char* from) {
        return world->idOf(world->findByName(name, world[from]));
    };
    EXPECT_EQ(found("Light", ""), "sun");
    EXPECT_EQ(found("Light", "b"), "b/lamp");
    EXPECT_EQ(found("Light", "b/g/grip"), "b/g/tip");
    EXPECT_EQ(found("seat", "b/g/grip"), "b/seat");
    EXPECT_EQ(found("Light", "Car#1/seat"), "Car#1/lamp");
    EXPECT_EQ(found("Light", "Car#1/g/grip"), "Car#1/g/tip");
    EXPECT_EQ(world->findByName(world->nameOf(spawned)), spawned);
    EXPECT_EQ(found("lamp", "b"), ""); // It has a name.
    world->removeNow(world["b/g/tip"]);
    EXPECT_EQ(found("Light", "b/g/grip"), "b/lamp");
    world->removeNow(world["sun"]);
    EXPECT_EQ(found("Light", ""), "a/lamp");
}

TEST_F(FindingObjects, ByTagFollowsSpawnsMovesAndRemovalsInSceneOrder) {
    TestWorld world(firstScene(R"("prefabs": {"Bat": [{"id": "bat", "tags": ["enemy"]}]}, "objects": [{"id": "cave"},
        {"id": "a", "tags": ["enemy", "boss"]}, {"id": "b", "prefab": "Bat", "tags": ["enemy"], "enabled": false}])"));
    const auto enemies = [&] {
        Lines ids;
        for (const ObjectHandle handle : world->findTagged("enemy")) {
            ids.push_back(world->idOf(handle));
        }
        return ids;
    };
    world->runThrough(0);
    const ObjectHandle bat = world->spawn("Bat", {world["cave"], {}, {}});
    EXPECT_TRUE(world->hasTag(bat, "enemy"));
    EXPECT_THAT(enemies(), ElementsAre("a", "b"));
    world->setParent(world["a"], world["b"]);
    world->stepFrame();
    EXPECT_THAT(enemies(), ElementsAre("Bat#1", "b", "a"));
    world->removeNow(bat);
    EXPECT_THAT(enemies(), ElementsAre("b", "a"));
    EXPECT_FALSE(world->hasTag(bat, "enemy"));
    EXPECT_FALSE(world->hasTag(world["b"], "boss"));
}

TEST_F(LiveEdit, GivesTheSameRunTypedAndFromAFile) {
    const Scene scene = firstScene(R"("objects": [{"id": "a", "components": [{"type": "Mesh"},
        {"type": "Camera", "id": "eye"}, {"type": "Script", "source":
        "properties = {tint = color('#000000'), n = 1} function update(self) print(self.tint, self.n) end"}]}])");
    const auto set = [](ComponentRef component, Fields properties) {
        return RecordedInput{1, Action{.kind = ActionKind::Set,
                                       .target = "a",
                                       .component = std::move(component),
                                       .properties = std::move(properties)}};
    };
    const Recording typed{
        set(0, {{"color", Color{1, 2, 3}}, {"texture", FilePath{"t.png"}}}),
        set("eye", {{"viewport", DVec4(0, 0, 0.5, 1)}}),
        set(2, {{"tint", Color{255, 0, 0}}, {"n", 4}}),
        {1, Action{.kind = ActionKind::Set, .target = "a", .rotation = DVec3(0, 90, 0), .scale = DVec3(2)}}};
    const auto reread = parseRecording(recordingText(typed));
    ASSERT_TRUE(reread) << reread.error().text();
    EXPECT_THAT(reread->warnings, IsEmpty());
    Lines printed;
    for (const Recording& recording : {typed, reread->recording}) {
        TestWorld world(scene, withScenes(recording));
        world->runThrough(1);
        EXPECT_THAT(world.codes(), IsEmpty());
        EXPECT_EQ(*world->property({world["a"], 0}, "color"), Value(Color{1, 2, 3}));
        EXPECT_EQ(*world->property({world["a"], 0}, "texture"), Value(FilePath{"t.png"}));
        EXPECT_EQ(*world->property({world["a"], 1}, "viewport"), Value(DVec4(0, 0, 0.5, 1)));
        EXPECT_EQ(world->find(world["a"])->transform(), (Transform{Vec3(0), {0, 90, 0}, Vec3(2)}));
        printed.push_back(world.messages().at(0).text);
    }
    EXPECT_THAT(printed[0], testing::EndsWith("4"));
    EXPECT_EQ(printed[0], printed[1]);
}

TEST_F(LiveEdit, WarnsOfWhatItCannotSetAndCheckFindsThatInARule) {
    const Scene scene = firstScene(R"("prefabs": {"P": [{"id": "p"}]}, "objects": [{"id": "a", "components": [
        {"type": "Spin"}, {"type": "Probe"}, {"type": "Light", "disabled": true}, {"type": "Rules", "rules": [
        {"on": "init", "do": "set", "properties": {"sped": 1, "speed": 5}},
        {"on": "init", "do": "set", "properties": {"speed": "fast"}},
        {"on": "init", "do": "set", "component": 1, "properties": {"calls": ["init"]}},
        {"on": "init", "do": "set", "component": 9, "properties": {"speed": 1}},
        {"on": "init", "do": "set"},
        {"on": "init", "do": "loadScene", "scene": "one.json"},
        {"on": "init", "do": "set", "component": 2, "properties": {"intensity": 1}},
        {"on": "init", "do": "spawn", "prefab": "P", "rotation": [0, 5, 0], "scale": [2, 2, 2], "properties": {"n": 1}}
        ]}]}])");
    TestWorld world(scene, withScenes());
    world->runThrough(1);
    ASSERT_THAT(world.codes(), ElementsAre("bad-property", "bad-property", "bad-property", "no-such-component",
                                           "missing-argument", "scene-error", "no-such-component", "bad-property"));
    EXPECT_THAT(world.messages()[0].text, HasSubstr(R"(did you mean "speed")"));
    EXPECT_THAT(world.messages()[2].text, HasSubstr("cannot be changed"));
    EXPECT_THAT(world.messages()[6].text, HasSubstr("switched off"));
    EXPECT_EQ(*world->property({world["a"], 0}, "speed"), Value(5));
    EXPECT_EQ(world->find(world["P#1"])->transform(), (Transform{Vec3(0), {0, 5, 0}, Vec3(2)}));

    Lines found;
    for (const SceneProblem& problem : checkScene(scene, registry)) {
        found.push_back(std::to_string(problem.place.rule) + " " + problem.code);
    }
    EXPECT_THAT(found, ElementsAre("0 refused-rule", "1 refused-rule", "2 refused-rule", "3 dangling-reference",
                                   "4 refused-rule", "5 missing-file"));
}

TEST_F(LiveEdit, WakesMovesAndThrowsABodyAtRest) {
    TestWorld world(
        firstScene(R"("objects": [{"id": "floor", "components": [{"type": "Collider", "size": [50, 1, 50]}]},
        {"id": "box", "position": [0, 1, 0], "components": [{"type": "Collider"}, {"type": "RigidBody"}]}])"));
    world->runThrough(200);
    world->queueInput(Action{.kind = ActionKind::Set, .target = "box", .position = DVec3(5, 3, 0)});
    world->runThrough(400);
    EXPECT_NEAR(world->find(world["box"])->position().x, 5, 0.01);
    EXPECT_NEAR(world->find(world["box"])->position().y, 1, 0.05);
    world->queueInput(Action{
        .kind = ActionKind::Set, .target = "box", .component = 1, .properties = {{"velocity", DVec3(0, 9.81, 0)}}});
    world->runThrough(460);
    EXPECT_NEAR(world->find(world["box"])->position().y, 5.8, 0.3);
}

} // namespace
} // namespace fw::test
