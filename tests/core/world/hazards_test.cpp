// Each hazard, and a clean twin that must stay silent.

#include "tests/core/world/hook.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using enum ActionKind;
using testing::ElementsAre;
using testing::IsEmpty;

Lines warningsOf(const ObjectList& objects) {
    TestWorld world(sceneOf(objects, {{"Coin", {object("coin")}, {}}}));
    world->runThrough(4);
    Lines lines;
    for (const Message& message : world.messages()) {
        lines.push_back(message.code + " " + message.object + " " + message.source.text() + ": " + message.text);
    }
    return lines;
}

SceneObject actor(const ObjectId& id, const Action& action, std::optional<FrameNumber> frame = 1) {
    return object(id, "", {rules({ruleOn(Callback::Update, action, frame)})});
}

TEST(Hazards, AStaleHandleSaysWhoRemovedItsObjectOnceForItsSite) {
    TestWorld world(sceneOf({object("hunter", "", {part("Hook")}), object("deer"), actor("wolf", act(Remove, "deer"))}),
                    {}, Hook::registry());
    const ObjectHandle deer = world["deer"];
    Hook::set(*world, Callback::Update, [&](Object&) { world->move(deer, Vec3(1)); });
    world->runThrough(1);
    EXPECT_THAT(world.codes(), IsEmpty());

    world->runThrough(4);
    ASSERT_THAT(world.codes(), ElementsAre("stale-handle"));
    EXPECT_EQ(world.messages()[0].text, R"(cannot move "deer", which "wolf" removed in frame 1)");
    EXPECT_EQ(world.messages()[0].object, "hunter");
    EXPECT_EQ(world.repeatedHazards(), 2);
}

TEST(Hazards, AComponentUsedBeforeItsInit) {
    for (const bool readerFirst : {true, false}) {
        ObjectList objects{object("reader", "", {part("Hook")}), object("store", "", {part("Hook")})};
        if (!readerFirst) {
            std::swap(objects[0], objects[1]);
        }
        TestWorld world(sceneOf(objects), {}, Hook::registry());
        Hook::set(*world, Callback::Init,
                  [&](Object&) { EXPECT_NE(world->find(world["store"])->find<Hook>(), nullptr); });
        world->stepFrame();
        EXPECT_EQ(world.codes(), readerFirst ? Lines{"before-init"} : Lines{});
    }
}

TEST(Hazards, AComponentUsedAfterItsDestroy) {
    for (const char* used : {"parent", "child"}) {
        TestWorld world(sceneOf({object("parent", "", {part("Hook")}), object("child", "parent", {part("Hook")})}), {},
                        Hook::registry());
        const ComponentHandle handle{world[used], 0};
        Hook::set(*world, Callback::Destroy,
                  [&](Object& self) { WorldServices::of(self.world()).requireComponent(handle, "read"); });
        world->stepFrame();
        world->remove(world["parent"]);
        world->stepFrame();
        EXPECT_EQ(world.codes(), used == std::string("parent") ? Lines{"after-destroy"} : Lines{});
    }
}

TEST(Hazards, OppositeRequestsFromDifferentCallers) {
    EXPECT_THAT(
        warningsOf({object("door"), actor("a", act(Disable, "door")), actor("b", act(Enable, "door"))}),
        ElementsAre(
            R"(opposite-requests b rule 0: "b" asks to enable "door", which "a" asked to disable in the same frame: only the last request counts)"));
    EXPECT_THAT(warningsOf({object("door"), actor("a", act(Disable, "door")), actor("b", act(Disable, "door"))}),
                IsEmpty());
    EXPECT_THAT(warningsOf({object("door"), actor("a", act(Disable, "door")), actor("b", act(Enable, "door"), 2)}),
                IsEmpty());
    EXPECT_THAT(
        warningsOf({object("a", "",
                           {rules({ruleOn(Callback::Update, act(Disable)), ruleOn(Callback::Update, act(Enable))})})}),
        IsEmpty());
}

TEST(Hazards, ADroppedEventIsAttributedToItsSender) {
    EXPECT_THAT(
        warningsOf({object("bell"), actor("a", sendTo("bell", "ring")), actor("b", act(Remove, "bell"))}),
        ElementsAre(
            R"(event-dropped a rule 0: the event "ring" is dropped: it was sent to "bell", which "b" removed in frame 1)"));
    EXPECT_THAT(warningsOf({object("bell"), actor("a", sendTo("bell", "ring")), actor("b", act(Remove, "bell"), 2)}),
                IsEmpty());
}

TEST(Hazards, ADroppedSpawnIsAttributedToWhoAskedForIt) {
    EXPECT_THAT(
        warningsOf({object("bag"), actor("a", spawnOf("Coin", "bag")), actor("b", act(Remove, "bag"))}),
        ElementsAre(
            R"(spawn-dropped a rule 0: the spawn of "Coin#1" is dropped: its parent is "bag", which "b" removed in frame 1)"));
    EXPECT_THAT(warningsOf({object("bag"), actor("a", spawnOf("Coin", "bag")), actor("b", act(Remove, "bag"), 2)}),
                IsEmpty());
}

TEST(Hazards, GiveTheNameOfAnObjectWhoseIdDoesNotTellIt) {
    ObjectList objects{object("k3x9"), actor("a", sendTo("k3x9", "ring")), actor("bomb", act(Remove, "k3x9"))};
    objects[0].name = "Bell";
    objects[2].name = "Bomb";
    EXPECT_THAT(warningsOf(objects), ElementsAre(testing::HasSubstr(R"(sent to "Bell" (k3x9), which "bomb" removed)")));
}

TEST(Hazards, DroppedFixedSteps) {
    TestWorld world(sceneOf({object("a", "", {probe({Callback::FixedUpdate})})}));
    world->stepFrame();
    world->queueInput(std::chrono::milliseconds(100));
    world->stepFrame();
    EXPECT_THAT(world.codes(), IsEmpty());
    for (int frame = 0; frame < 2; ++frame) {
        world->queueInput(std::chrono::nanoseconds::max());
        world->stepFrame();
    }
    EXPECT_THAT(world.codes(), ElementsAre("fixed-steps-dropped"));
    EXPECT_EQ(world.repeatedHazards(), 1);
    EXPECT_EQ(world.calls().size(), 15);
}

TEST(Warnings, NameWhatWasRefused) {
    Action alarm = act(SetAlarm);
    alarm.slot = 12;
    Action drop = act(RemoveComponent);
    drop.component = "engine";
    EXPECT_THAT(
        warningsOf({actor("a", spawnOf("Coins")), actor("b", act(Enable, "nobody")), actor("c", alarm),
                    actor("d", sendTo("", "ready")), actor("e", act(RemoveNow)), actor("f", drop)}),
        ElementsAre(
            R"(no-such-prefab a rule 0: cannot spawn "Coins": there is no such prefab; did you mean "Coin"?)",
            R"(no-such-object b rule 0: enable does nothing: "nobody" names no object that is alive or pending)",
            "bad-alarm-slot c rule 0: there is no alarm slot 12: they run from 0 to 11",
            R"(reserved-event d rule 0: cannot send "ready": only the world sends that event)",
            R"(remove-now-refused e rule 0: cannot removeNow "e" inside a frame or a callback: use remove)",
            R"(no-such-component f rule 0: "f" has no component "engine")"));
}

} // namespace
} // namespace fw::test
