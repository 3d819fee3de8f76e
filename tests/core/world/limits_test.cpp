#include "tests/core/world/hook.h"

#include <gmock/gmock.h>

namespace fw::test {
namespace {

using testing::HasSubstr;

ObjectList chainOf(int depth, const std::string& prefix) {
    ObjectList chain;
    for (int level = 0; level < depth; ++level) {
        chain.push_back(object(prefix + std::to_string(level), level > 0 ? chain.back().id : ""));
    }
    return chain;
}

std::string stopText(const World& world) {
    return world.stopReason() ? world.stopReason()->text : "";
}

std::string refusalOf(const Scene& scene) {
    const Registry registry = Registry::withBuiltIns();
    const auto world = World::create(scene, registry);
    return world ? "" : world.error().message;
}

TEST(Limits, ASceneThatIsNoTreeIsRefused) {
    EXPECT_EQ(refusalOf(sceneOf(chainOf(1000, "o"))), "");
    EXPECT_THAT(refusalOf(sceneOf(chainOf(1001, "o"))), HasSubstr("hierarchy 1,000 deep"));
    EXPECT_EQ(refusalOf(sceneOf({object("a"), object("a")})), R"(duplicate id "a")");
    EXPECT_THAT(refusalOf(sceneOf({object("door"), object("b", "dor")})),
                HasSubstr(R"(is missing; did you mean "door"?)"));
    EXPECT_THAT(refusalOf(sceneOf({object("c", "a"), object("a", "b"), object("b", "a")})),
                HasSubstr(R"(cycle: "a" -> "b" -> "a")"));
    EXPECT_THAT(refusalOf(sceneOf({}, {{"Pair", {object("a"), object("b")}, {}}})), HasSubstr("exactly one root"));
    EXPECT_THAT(refusalOf(sceneOf({object("a", "", {part("Hook"), part("Mover"), part("Mover")})})),
                HasSubstr("more than one Mover"));
    EXPECT_THAT(refusalOf(sceneOf({object("a", "", {}, DVec3(1e300))})), HasSubstr("not finite"));
}

TEST(Limits, ARunStopsWhenTheHierarchyGrowsTooDeep) {
    ObjectList objects = chainOf(600, "a");
    std::ranges::copy(chainOf(401, "b"), std::back_inserter(objects));
    TestWorld world(sceneOf(objects));
    world->stepFrame();
    world->setParent(world["b0"], world["a598"]);
    world->stepFrame();
    EXPECT_EQ(stopText(*world), "");
    world->setParent(world["b0"], world["a599"]);
    world->runThrough(5);
    EXPECT_THAT(stopText(*world), HasSubstr(R"("b400" is past the limit of a hierarchy 1,000 deep)"));
    EXPECT_EQ(world->frame(), 3);
}

TEST(Limits, AChainThatShedsItsHeadAsItGrowsNeverGetsDeep) {
    Action leave = act(ActionKind::Remove);
    leave.keepChildren = true;
    const auto link = rules({ruleOn(Callback::Init, spawnOf("Link", "$self")), ruleOn(Callback::OnAlarm, leave), [] {
                                 Action alarm = act(ActionKind::SetAlarm);
                                 alarm.frames = 3;
                                 return ruleOn(Callback::Init, alarm);
                             }()});
    const Registry registry = Registry::withBuiltIns();
    const auto world = std::move(
        *World::create(sceneOf({object("a", "", {link})}, {{"Link", {object("link", "", {link})}, {}}}), registry));
    world->runThrough(1100);
    EXPECT_EQ(stopText(*world), "");
    EXPECT_EQ(world->objectCount(), 2);
}

TEST(Limits, ASpawnAvalancheStopsTheRun) {
    TestWorld world(
        sceneOf({object("a", "", {part("Hook"), probe({Callback::Update})})}, {{"Chain", chainOf(1000, "o"), {}}}), {},
        Hook::registry());
    int accepted = 0;
    Hook::set(*world, Callback::Update, [&](Object&) {
        while (world->spawn("Chain")) {
            ++accepted;
        }
    });
    world->runThrough(3);
    EXPECT_EQ(accepted, 1999);
    EXPECT_THAT(stopText(*world), HasSubstr("2,000,000 objects alive or pending"));
    EXPECT_EQ(world.calls(), Lines{}) << "no call follows the stop";
}

TEST(Limits, DeeplyNestedCallbacksStopTheRun) {
    TestWorld world(sceneOf({object("a", "", std::vector(300, part("Hook")))}), {}, Hook::registry());
    world->stepFrame();
    int depth = 0;
    Hook::set(*world, Callback::Destroy, [&](Object& self) {
        self.world().removeComponent({self.handle(), static_cast<std::uint16_t>(++depth)});
    });
    world->removeComponent({world["a"], 0});
    EXPECT_EQ(depth, 200);
    EXPECT_THAT(stopText(*world), HasSubstr("nested past the limit of 200"));
    world.close();
}

TEST(Limits, AnAvalancheOfLargeEventsStopsTheRun) {
    const Registry registry = Registry::withBuiltIns();
    const auto world = std::move(*World::create(sceneOf({object("a")}), registry));
    world->stepFrame();
    int sent = 0;
    for (; !world->stopReason(); ++sent) {
        world->send(world->findById("a"), "flood", std::string(std::size_t{16} << 20U, 'x'));
    }
    EXPECT_EQ(sent, 64);
    EXPECT_THAT(stopText(*world), HasSubstr("1,024 MiB of queued events"));
}

} // namespace
} // namespace fw::test
