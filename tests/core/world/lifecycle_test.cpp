// What the conformance cases cannot show: handles, pauses, pointers and the trace's links.

#include "core/components/mover.h"
#include "tests/core/world/hook.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using enum ActionKind;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<Prefab> coin() {
    return {{"Coin", {object("coin", "", {probe({Callback::OnEvent})}), object("glow", "coin")}, {}}};
}

TEST(Remove, KeepsTheSubtreeReachableUntilDeleteRuns) {
    TestWorld world(
        sceneOf({object("crate", "", {rules({ruleOn(Callback::Update, act(Remove))})}), object("lid", "crate")}));
    const ObjectHandle lid = world["lid"];

    world.runTo(1, Phase::Delete);
    EXPECT_TRUE(world->isMarked(lid));
    const Object* pointer = world->find(lid);
    ASSERT_NE(pointer, nullptr);

    world->stepPhase();
    EXPECT_EQ(world->find(lid), nullptr);
    EXPECT_EQ(pointer->position(), Vec3(0)) << "a pointer lasts until the frame ends";
}

TEST(Remove, KeepsTheWorldTransformOfPromotedChildren) {
    Scene scene = sceneOf({object("a", "", {}, {1, 0, 0}), object("b", "a", {}, {0, 0, -1}),
                           object("c", "b", {}, {0, 0, -1}), object("z")});
    scene.objects[0].transform.rotation.y = 90;
    scene.objects[1].transform.scale = DVec3(2);
    TestWorld world(scene);
    world->stepFrame();
    world->remove(world["a"], true);
    world->remove(world["b"], true);
    world->stepFrame();
    EXPECT_THAT(world.state(), ElementsAre("c under  own enabled -2,0,0 0,90,0 2,2,2", HasSubstr("z under")));
}

TEST(Stepping, MakesOneOutermostCallAtATime) {
    Action drop = act(RemoveComponent);
    drop.component = 1;
    TestWorld world(sceneOf({object("a", "", {rules({ruleOn(Callback::Update, drop, 1)}), part("Probe")}),
                             object("b", "", {part("Spin")})}));
    world.runTo(1, Phase::Update);
    const std::size_t before = world.calls("").size();

    world->stepCall();
    EXPECT_EQ(world.calls("").size(), before + 2) << "the destroy is nested";
    EXPECT_EQ(world->phase(), Phase::Update);
    EXPECT_EQ(world->find(world["b"])->rotation().y, 0);

    world->stepCall();
    EXPECT_FLOAT_EQ(world->find(world["b"])->rotation().y, 1.5F);
    EXPECT_EQ(world->frame(), 2);
}

TEST(Stepping, ARequestDuringAPauseWaitsForBetween) {
    TestWorld world(sceneOf({object("a", "", {probe({Callback::Update, Callback::Destroy})})}, coin()));
    world.runTo(1, Phase::Update);
    const ObjectHandle spawned = world->spawn("Coin");
    world->send(spawned, "hello");
    world->removeNow(world["a"]);
    EXPECT_TRUE(world->isPending(spawned));
    EXPECT_FALSE(world->isMarked(world["a"]));

    world->runThrough(2);
    EXPECT_THAT(world.calls(),
                ElementsAre("1 update a", "2 destroy a off", "2 onEvent Coin#1 ready", "2 onEvent Coin#1 hello"));
    EXPECT_EQ(world["Coin#1"], spawned);
    EXPECT_THAT(world.codes(), IsEmpty());
}

TEST(Stepping, DoesNothingInsideACallback) {
    TestWorld world(sceneOf({object("a", "", {part("Hook")})}), {}, Hook::registry());
    Hook::set(*world, Callback::Update, [&](Object&) { world->runThrough(100); });
    world->runThrough(1);
    EXPECT_EQ(world->frame(), 2);
}

TEST(Trace, LinksATransitionToTheRequestOnAnAncestorAndThatToItsCall) {
    TestWorld world(sceneOf({object("wizard", "", {rules({ruleOn(Callback::Update, act(Disable, "castle"), 1)})}),
                             object("castle"), object("flag", "castle")}));
    world->runThrough(2);
    EXPECT_THAT(world.trace(), ElementsAre("0 load created wizard for -1", "1 load created castle for -1",
                                           "2 load created flag for -1", "3 update 1 update wizard in -1",
                                           "4 update disable castle by 3", "5 state disabled castle for 4",
                                           "6 state disabled flag for 4", "7 update 2 update wizard in -1"));
}

TEST(Spawn, IdsResolveInTheInstanceFirst) {
    TestWorld world(sceneOf({object("glow")}, coin()));
    world->stepFrame();
    const ObjectHandle first = world->spawn("Coin");
    const ObjectHandle second = world->spawn("Coin", {.parent = first, .position = Vec3(1, 2, 3), .enabled = false});
    EXPECT_FALSE(world["Coin#1/glow"]) << "it cannot be addressed until it is created";
    world->stepFrame();

    EXPECT_EQ(world->idOf(world->resolve("glow", second)), "Coin#2/glow");
    EXPECT_EQ(world->idOf(world->resolve("glow", {})), "glow");
    EXPECT_EQ(world->find(world["Coin#2/glow"])->worldPosition(), Vec3(1, 2, 3));
    EXPECT_FALSE(world->isEnabled(second));
    for (const char* id : {"Coin#01", "Coin#1/", "Coin#1/coin", "Coin#", "Coin#3", "Coin#1x"}) {
        EXPECT_FALSE(world[id]) << id;
    }
}

TEST(Spawn, IdsResolveInALinkedInstanceToo) {
    Scene scene = sceneOf({object("prize"), object("glow")}, coin());
    scene.objects[0].prefab = "Coin";
    TestWorld world(scene);
    EXPECT_EQ(world->resolve("glow", world["prize"]), world["prize/glow"]);
    EXPECT_EQ(world->resolve("coin", world["prize/glow"]), world["prize"]);
    EXPECT_FALSE(world->resolve("coin", world["glow"]));
}

TEST(Spawn, IdsResolveInTheBaseOfAVariant) {
    Scene scene = sceneOf({object("prize")}, coin());
    scene.prefabs.push_back({"Gold", {object("gold"), object("glow"), object("rim")}, {}});
    ObjectList& gold = scene.prefabs.back().objects;
    gold[0].prefab = "Coin";
    gold[1].parent = gold[2].parent = "gold";
    scene.objects[0].prefab = "Gold";
    TestWorld world(scene);
    EXPECT_EQ(world->idOf(world->resolve("glow", world["prize"])), "prize/gold/glow");
    EXPECT_EQ(world->idOf(world->resolve("coin", world["prize/gold/glow"])), "prize");
    EXPECT_EQ(world->idOf(world->resolve("rim", world["prize/gold/glow"])), "prize/rim");
    EXPECT_EQ(world->idOf(world->resolve("glow", world["prize/rim"])), "prize/glow");
}

TEST(Spawn, APendingObjectRefusesOtherRequests) {
    TestWorld world(sceneOf({object("a")}, coin()));
    world->stepFrame();
    const ObjectHandle pending = world->spawn("Coin");
    world->setAlarm(pending, 0, 1);
    world->setParent(world["a"], pending);
    world->move(pending, Vec3(1));
    world->removeNow(pending);
    EXPECT_EQ(world.codes(), Lines(4, "pending-object"));
}

TEST(SetParent, KeepsTheWorldTransformAndRefusesACycle) {
    Scene scene = sceneOf({object("a", "", {}, {1, 2, 3}), object("b", "", {}, {4, 5, 6})});
    scene.objects[0].transform.rotation = {20, 30, 40};
    scene.objects[0].transform.scale = DVec3(2);
    scene.objects[1].transform.rotation = {-50, 170, 10};
    TestWorld world(scene);
    world->stepFrame();
    const Mat4 before = world->find(world["b"])->worldMatrix();
    world->setParent(world["b"], world["a"]);
    world->setParent(world["a"], world["b"]);

    const Mat4 after = world->find(world["b"])->worldMatrix();
    for (int cell = 0; cell < 16; ++cell) {
        EXPECT_NEAR(after[cell / 4][cell % 4], before[cell / 4][cell % 4], 1e-5);
    }
    EXPECT_THAT(world.codes(), ElementsAre("parent-cycle"));
}

TEST(Time, CountsFixedStepsExactlyOverMixedFrameLengths) {
    TestWorld world(sceneOf({object("a", "", {probe({Callback::FixedUpdate})})}));
    world->runThrough(300);
    EXPECT_EQ(world.calls().size(), 250);
    world->runThrough(303); // Half a step is left over.
    world->queueInput(std::chrono::nanoseconds(9'999'999));
    world->stepFrame();
    EXPECT_EQ(world.calls().size(), 252);
    world->queueInput(std::chrono::nanoseconds(1));
    world->stepFrame();
    EXPECT_EQ(world.calls().size(), 253);
    EXPECT_DOUBLE_EQ(world->seconds(), 5.06);
}

TEST(Components, ARemovedOneStaysInMemoryUntilTheFrameEnds) {
    TestWorld world(sceneOf({object("a", "", {part("Hook"), part("Hook", {{"label", "second"}}), part("Mover")})}), {},
                    Hook::registry());
    const ComponentHandle second{world["a"], 1};
    std::string label;
    Hook::set(*world, Callback::Update, [&](Object&) {
        const Hook* pointer = world->find<Hook>(second);
        EXPECT_TRUE(world->isActiveAndInitialized(second));
        world->removeComponent(second);
        EXPECT_FALSE(world->isActiveAndInitialized(second));
        label += pointer->label;
    });
    world->runThrough(1);
    EXPECT_EQ(label, "second") << "and its own update did not run";
    EXPECT_EQ(world->find<Hook>(second), nullptr);
    EXPECT_EQ(world->findComponent(world["a"], "Mover").index, 2);
}

TEST(Components, AnExceptionEndsOnlyThatComponent) {
    TestWorld world(sceneOf({object("a", "", {part("Hook"), probe({Callback::Update})})}), {}, Hook::registry());
    Hook::set(*world, Callback::Update, [](Object&) { throw std::runtime_error("out of cheese"); });
    world->runThrough(2);
    EXPECT_THAT(world.calls(), ElementsAre("1 update a:1", "2 update a:1"));
    EXPECT_EQ(world->errorCount(), 1);
    EXPECT_EQ(world.messages().at(0).text, "Hook threw an exception: out of cheese");
}

TEST(Components, PropertiesAreCheckedByTheirDescriptions) {
    TestWorld world(sceneOf({object("a", "", {part("Mover"), part("Probe")})}));
    const ComponentHandle mover{world["a"], 0};
    EXPECT_TRUE(world->setProperty(mover, "frictionPerFrame", 0.1));
    EXPECT_EQ(*world->property(mover, "frictionPerFrame"), Value(0.1));
    EXPECT_EQ(world->find<Mover>(mover)->frictionPerFrame, 0.1F);
    EXPECT_THAT(world->setProperty(mover, "frictionPerFrame", "fast").error().message, HasSubstr("expected a number"));
    EXPECT_THAT(world->property(mover, "frictionPerFram").error().message, HasSubstr("did you mean"));
    EXPECT_FALSE(world->setProperty({world["a"], 1}, "calls", CallbackSet{}));
}

TEST(Closing, DestroysWhatIsLeftInSceneOrderWithoutARecord) {
    TestWorld world(sceneOf({object("b", "a", {part("Hook")}), disabled(object("a", "", {part("Hook")}))}), {},
                    Hook::registry());
    Lines destroyed;
    Hook::set(*world, Callback::Destroy, [&](Object& self) { destroyed.push_back(self.world().idOf(self.handle())); });
    world->runThrough(1);
    const std::size_t records = world.records().size();
    world.close();
    EXPECT_THAT(destroyed, ElementsAre("a", "b"));
    EXPECT_EQ(world.records().size(), records);
}

TEST(Compaction, MovesBlocksIntoSceneOrder) {
    TestWorld world(sceneOf({object("a", "", {part("Hook")}), object("b", "", {part("Hook")})},
                            {{"Kid", {object("kid", "", {part("Hook")})}, {}}}),
                    {}, Hook::registry());
    world->stepFrame();
    const Object* before = world->find(world["b"]);
    world->spawn("Kid", {.parent = world["a"], .position = {}, .enabled = {}});
    world->stepFrame();

    EXPECT_NE(world->find(world["b"]), before);
    EXPECT_LT(world->find(world["a"]), world->find(world["Kid#1"]));
    EXPECT_LT(world->find(world["Kid#1"]), world->find(world["b"]));
    EXPECT_EQ(world->find(world["b"])->find<Hook>()->label, Hook{}.label);
}

TEST(Compaction, GoesThroughALargeWorldOverSeveralFramesWhileItChanges) {
    Scene scene = sceneOf({}, {{"Kid", {object("kid", "", {part("Spin")})}, {}}});
    for (int index = 0; index < 1500; ++index) {
        scene.objects.push_back(object("o" + std::to_string(index), "", {part("Spin", {{"speed", 60}})}));
    }
    const Registry registry = Registry::withBuiltIns();
    const auto world = std::move(*World::create(scene, registry));
    world->stepFrame();
    for (int frame = 1; frame <= 20; ++frame) {
        for (int index = 0; index < 30; ++index) {
            world->spawn(
                "Kid",
                {.parent = world->findById("o" + std::to_string(index * 50 + 49)), .position = {}, .enabled = {}});
            world->remove(world->findById("o" + std::to_string(index * 50 + frame)));
        }
        world->stepFrame();
    }
    EXPECT_EQ(world->objectCount(), 1500);
    for (const ObjectHandle handle : world->childrenOf({})) {
        ASSERT_NEAR(world->find(handle)->rotation().y, 20, 1e-3) << world->idOf(handle);
    }
}

TEST(Transforms, ANonFiniteOneIsRefusedWithAWarning) {
    TestWorld world(sceneOf({object("a", "", {}, {1, 2, 3})}));
    world->stepFrame();
    Object& it = *world->find(world["a"]);
    it.setPosition({0, std::nanf(""), 0});
    it.rotateY(INFINITY);
    world->move(world["a"], Vec3(INFINITY));
    EXPECT_EQ(world.codes(), Lines(3, "not-finite"));
    EXPECT_THAT(world.state(), Contains("a under  own enabled 1,2,3 0,0,0 1,1,1"));
}

} // namespace
} // namespace fw::test
