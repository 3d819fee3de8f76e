// Races whose cause the history does not show, and differences that only luck makes.

#include "tests/core/debug/race_search.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto ticking = " function update(self) self.time = world.time() end";
constexpr auto inLevel = "`parent`: `level`";

std::string showingInFrame(int frame, const std::string& value) {
    return " function update(self) if world.frame() == " + std::to_string(frame) + " then self.shown = " + value +
           " end end";
}

TEST(RaceCauses, AGlobalsWriterAndNotItsBusyNeighbour) {
    const Scene scene = jsonScene(
        objectWith("level", "") + withLua("rules", "function update() _G.speed = world.frame() end", inLevel) +
        withLua("clock", ticking, inLevel) + withLua("car", "function update(self) self.speed = _G.speed end"));
    EXPECT_THAT(findings(racesIn(scene)), ElementsAre("rules car update 1 car.Script.speed"));
}

TEST(RaceCauses, ALocalThatWasReadInInitWhileUpdatesChangePlacesToo) {
    const std::string rules = std::string("function init(self) self.speed = 5 end") + ticking;
    const std::string car =
        withLua("car", "local speed function init() speed = world.find('rules'):component('Script').speed end" +
                           showingInFrame(40, "speed"));
    EXPECT_THAT(findings(racesIn(jsonScene(withLua("rules", rules) + car), 40)),
                ElementsAre("rules car init 40 car.Script.shown"));
    EXPECT_THAT(findings(racesIn(jsonScene(objectWith("level", "") + withLua("clock", ticking, inLevel) +
                                           withLua("rules", rules, inLevel) + car),
                                 40)),
                ElementsAre("rules car init 40 car.Script.shown"));
}

TEST(RaceCauses, AnObjectThatOnlyPromptsTheReaderIsNotBlamed) {
    const Scene scene = jsonScene(withLua("rules", std::string("function init() _G.speed = 5 end") + ticking) +
                                  objectWith("level", "") +
                                  withLua("bell", "function update() _G.rung = world.frame() == 3 end", inLevel) +
                                  withLua("car",
                                          "local speed function init() speed = _G.speed end "
                                          "function endStep(self) if _G.rung then self.shown = speed end end",
                                          inLevel));
    EXPECT_THAT(findings(racesIn(scene)), ElementsAre("rules car init 3 car.Script.shown"));
}

TEST(RaceCauses, TwoWritersOfAGlobalThatAThirdShowsLater) {
    const std::string runner = std::string("function init(self) self.object:setAlarm(0, 3) end "
                                           "function onAlarm(self) _G.winner = self.object.id end") +
                               ticking;
    const Scene scene =
        jsonScene(withLua("a", runner) + withLua("b", runner) + withLua("hud", showingInFrame(9, "_G.winner")));
    const RaceReport report = racesIn(scene, 9);
    ASSERT_THAT(findings(report), ElementsAre("a b onAlarm 9 hud.Script.shown"));
    EXPECT_THAT(report.races[0].text(), HasSubstr("Those calls were in frame 3."));
}

TEST(RaceCauses, TheLastEventKeptInALocal) {
    const std::string sender =
        "function update(self) if world.frame() == 3 then world.find('hud'):send('won', self.object.id) end end";
    const RaceReport report =
        racesIn(jsonScene(withLua("a", sender) + withLua("b", sender) +
                          withLua("hud", "local last function onEvent(self, e) last = e.value end" +
                                             showingInFrame(9, "last"))),
                9);
    ASSERT_THAT(findings(report), ElementsAre("a b onEvent 9 hud.Script.shown"));
    EXPECT_EQ(report.races[0].receiver, "hud");
}

TEST(RaceCauses, TakingTheFirstChildIsNotBlamedOnTheChildrensCalls) {
    const auto child = [](const std::string& id) {
        return withLua(id, "function init(self) self.tag = '" + id + "' end" + ticking, "`parent`: `boss`");
    };
    const RaceReport report =
        racesIn(jsonScene(withLua("boss", showingInFrame(4, "self.object:children()[1]:component('Script').tag")) +
                          child("a") + child("b")));
    ASSERT_THAT(findings(report), ElementsAre("a b update 4 boss.Script.shown"));
    EXPECT_EQ(report.races[0].reader, "boss");
}

std::string wallWith(const std::string& lua) {
    return objectWith("wall", "{`type`: `Hitbox`, `size`: [1, 9, 1]}, {`type`: `Script`, `source`: `" + lua + "`}");
}

TEST(RaceCauses, TwoSpawnsThatHitOneWallAreNamedBeforeTheirSpawners) {
    const std::string prefabs = "`prefabs`: {`A`: [" + objectWith("arrow", "{`type`: `Hitbox`}", "`name`: `arrow`") +
                                "], `B`: [" + objectWith("bolt", "{`type`: `Hitbox`}", "`position`: [0, 2, 0]") + "]}";
    const RaceReport report = racesIn(jsonScene(wallWith("function onCollision(self, other) self.by = other.name end") +
                                                    ruled("bow", inFrame(1, "spawn", "", "`prefab`: `A`")) +
                                                    ruled("sling", inFrame(1, "spawn", "", "`prefab`: `B`")),
                                                prefabs));
    ASSERT_THAT(findings(report), ElementsAre("A#1 B#2 onCollision 2 wall.Script.by"));
    EXPECT_THAT(report.races[0].text(),
                testing::AllOf(HasSubstr("of wall, which meets them"), HasSubstr("siblings bow and sling")));
}

TEST(RaceLuck, OneDrawAfterTheSecondOfTwoHitsIsNone) {
    const std::string loot = "self.hits = (self.hits or 0) + 1 if self.hits == 2 then self.gold = math.random(100) end";
    const std::string hit = inFrame(1, "send", "boss", "`event`: `hit`");
    expectClean(jsonScene(withLua("boss", "function onEvent(self, e) if e.sender then " + loot + " end end") +
                          ruled("a", hit) + ruled("b", hit)));
    expectClean(jsonScene(wallWith("function onCollision(self) " + loot + " end") +
                          objectWith("a", "{`type`: `Hitbox`}") +
                          objectWith("b", "{`type`: `Hitbox`}", "`position`: [0, 2, 0]")));
}

TEST(RaceLuck, ADrawForEachThatRegisteredIsNone) {
    const std::string join = inFrame(1, "send", "desk", "`event`: `join`");
    expectClean(jsonScene(
        withLua("desk", "function init(self) self.all = {} end "
                        "function onEvent(self, e) self.all[#self.all + 1] = e.sender end function update(self) "
                        "for _, it in ipairs(self.all) do it.position = {math.random(), 0, 0} end end") +
        ruled("a", join) + ruled("b", join)));
}

TEST(RaceLuck, ARaceThatNeedsLuckIsStillOne) {
    for (int seed = 0; seed < 10; ++seed) {
        Scene scene = jsonScene(
            probed("door") + withLua("guard", "function update() world.find('door'):setEnabled(true) end") +
            withLua("thief",
                    "function update() if math.random(10) == 1 then world.find('door'):setEnabled(false) end end"));
        scene.settings.seed = seed;
        EXPECT_THAT(findings(racesIn(scene, 100)), ElementsAre(testing::StartsWith("guard thief update "))) << seed;
    }
}

} // namespace
} // namespace fw::test
