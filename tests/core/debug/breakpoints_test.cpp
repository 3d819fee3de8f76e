#include "tests/core/debug/debug_scenes.h"

namespace fw::test {
namespace {

using Scope = Breakpoint::Scope;
using testing::ElementsAre;
using testing::IsEmpty;

Scene busyScene() {
    return jsonScene(
        probed("door") + withLua("meter", "function update(self) if world.frame() == 4 then self.hp = 1 end end") +
            ruled("boss", inFrame(2, "disable", "door") + inFrame(2, "spawn", "", "`prefab`: `Coin`") +
                              inFrame(3, "send", "door", "`event`: `knock`") +
                              inFrame(3, "move", "meter", "`position`: [1, 0, 0]") + inFrame(4, "remove", "Coin#1") +
                              "{`on`: `update`, `if`: {`every`: 3}, `do`: `enable`, `target`: `nobody`}"),
        "`prefabs`: {`Coin`: [" + probed("coin") + probed("glow", "`parent`: `coin`") + "]}");
}

/// `frame object` of each hit in frames 0 to 6. Going backwards must stop at the same places.
std::vector<std::string> hitsOf(const Breakpoint& breakpoint) {
    const auto player = playThrough(busyScene(), 6);
    player->setBreakpoints({breakpoint});
    std::vector<Position> backwards;
    for (player->runToBreakpoint(Direction::Backward), player->finishJob(); player->hit(); player->finishJob()) {
        backwards.insert(backwards.begin(), player->position());
        player->runToBreakpoint(Direction::Backward);
    }
    std::vector<std::string> hits;
    std::vector<Position> forwards;
    while (player->position() < player->history().endOf(6) && player->play(std::nullopt)) {
        if (const auto& hit = player->hit()) {
            hits.push_back(std::to_string(hit->position.frame) + " " + player->moment().info(hit->object).id);
            forwards.push_back(player->position());
        }
    }
    EXPECT_EQ(forwards, backwards);
    return hits;
}

TEST(Breakpoints, OnACallbackInEachScope) {
    EXPECT_THAT(hitsOf({breakOn::Call{"update"}, Scope::Object, "door"}), ElementsAre("1 door", "2 door"));
    EXPECT_THAT(hitsOf({breakOn::Call{"init"}, Scope::Prefab, "Coin"}), ElementsAre("3 Coin#1", "3 Coin#1/glow"));
    EXPECT_THAT(hitsOf({breakOn::Call{"destroy"}}), ElementsAre("4 Coin#1", "4 Coin#1/glow"));
    EXPECT_THAT(hitsOf({breakOn::Call{"destroy"}, Scope::Object, "door"}), IsEmpty());
    EXPECT_THAT(hitsOf({breakOn::Call{"destroy"}, Scope::All, "", false}), IsEmpty());
}

TEST(Breakpoints, OnARequestByOrOfAnObject) {
    EXPECT_THAT(hitsOf({breakOn::Request{"disable"}}), ElementsAre("2 door"));
    EXPECT_THAT(hitsOf({breakOn::Request{"spawn"}, Scope::Object, "boss"}), ElementsAre("2 boss"));
    EXPECT_THAT(hitsOf({breakOn::Request{"setParent"}}), IsEmpty());
}

TEST(Breakpoints, OnATransitionAndAnEvent) {
    EXPECT_THAT(hitsOf({breakOn::Transition{"disabled"}}), ElementsAre("3 door"));
    EXPECT_THAT(hitsOf({breakOn::Transition{"enabled"}}), IsEmpty());
    EXPECT_THAT(hitsOf({breakOn::Event{"knock"}}), ElementsAre("4 door"));
    EXPECT_THAT(hitsOf({breakOn::Event{"disable"}}), ElementsAre("3 door"));
    EXPECT_THAT(hitsOf({breakOn::Event{"knock"}, Scope::Prefab, "Coin"}), IsEmpty());
}

TEST(Breakpoints, OnAWarningEachTimeItRepeats) {
    EXPECT_THAT(hitsOf({breakOn::Warning{}}), ElementsAre("3 boss", "6 boss"));
    EXPECT_THAT(hitsOf({breakOn::Warning{"spawn-dropped"}}), IsEmpty());
}

TEST(Breakpoints, OnAChangeButNotOnCreation) {
    EXPECT_THAT(hitsOf({breakOn::Change{"position"}}), ElementsAre("3 meter"));
    EXPECT_THAT(hitsOf({breakOn::Change{"hp"}}), ElementsAre("4 meter"));
    EXPECT_THAT(hitsOf({breakOn::Change{"Script.hp"}, Scope::Object, "meter"}), ElementsAre("4 meter"));
    EXPECT_THAT(hitsOf({breakOn::Change{"rotation"}}), IsEmpty());
}

TEST(Breakpoints, RunningForwardsLivesNewFramesAndStopsBeforeTheCall) {
    const auto player = playThrough(busyScene(), 0);
    player->setBreakpoints({{breakOn::Event{"knock"}}});
    player->runToBreakpoint(Direction::Forward);
    player->finishJob();
    EXPECT_EQ(player->position().frame, 4);
    EXPECT_EQ(std::get<CallRecord>(player->moment().nextCall().value_or(Record{}).what).event, "knock");
}

} // namespace
} // namespace fw::test
