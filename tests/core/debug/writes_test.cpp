#include "core/debug/history/value_names.h"
#include "core/debug/why/write_text.h"
#include "tests/core/debug/debug_scenes.h"

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

std::vector<std::string> whoChanged(Player& player, const char* object, const char* name) {
    const auto values = valuesNamed(player.moment(), player.moment().find(object), parsePath(name).value());
    player.askWrites(values.at(0));
    player.finishJob();
    std::vector<std::string> lines;
    for (const ValueWrite& write : player.writes()->writes.value().writes) {
        const WriteText text = writeText(player.history(), values[0], write);
        lines.push_back(text.change + " | " + text.writer + " | " + text.when + " | " + text.source +
                        (text.remark.empty() ? "" : " | " + text.remark));
    }
    return lines;
}

/// Only the changes, of a script whose `init` is that.
std::vector<std::string> changesBy(const std::string& init, const char* name) {
    auto lines =
        whoChanged(*playThrough(jsonScene(withLua("a", "function init(self) " + init + " end")), 0), "a", name);
    for (std::string& line : lines) {
        line.resize(line.find(" | "));
    }
    return lines;
}

TEST(WhoChangedThis, TellsWritesByItsOwnScriptAndAnothersAlsoOfAnUnchangedValue) {
    const auto player = playThrough(
        jsonScene(withLua("hero", "function init(self)\nself.hp = 100\nend") +
                  withLua("spike", "function update(self)\nlocal hero = world.find('hero'):component('Script')\n"
                                   "hero.hp = math.max(hero.hp - 10, 90)\nend")),
        2);
    EXPECT_THAT(whoChanged(*player, "hero", "hp"),
                ElementsAre("90, unchanged | spike's Script [0] | update of frame 2 | spike[0]:3",
                            "100 → 90 | spike's Script [0] | update of frame 1 | spike[0]:3",
                            "nil → 100 | hero's Script [0] | init of frame 0 | hero[0]:2"));
}

TEST(WhoChangedThis, FollowsATableThatIsSharedThroughTheGlobals) {
    const auto player =
        playThrough(jsonScene(withLua("a", "_G.stats = {gold = 1} function init(self) self.stats = _G.stats end") +
                              withLua("b", "function update()\n_G.stats.gold = _G.stats.gold * 2 end")),
                    1);
    EXPECT_THAT(whoChanged(*player, "a", "stats.gold"),
                ElementsAre("1 → 2 | b's Script [0] | update of frame 1 | b[0]:2",
                            "nil → 1 | a's Script [0] | init of frame 0 | a[0]:1 | by replacing stats"));
    EXPECT_EQ(stateOf(*player, "a").fieldsOf(0), (Fields{{"stats", Fields{{"gold", 2}}}}))
        << "though a has not run since";
}

TEST(WhoChangedThis, SeesEveryWayOfWriting) {
    EXPECT_THAT(changesBy("self.a, self.b = 1, 2 self.a, self.b = self.b, self.a", "a"),
                ElementsAre("1 → 2", "nil → 1"));
    EXPECT_THAT(changesBy("local k = 'a' self[k] = 1 self['a'] = 2 self[k .. ''] = nil", "a"),
                ElementsAre("2 → nil", "1 → 2", "nil → 1"));
    EXPECT_THAT(changesBy("rawset(self, 'a', 1)", "a"), ElementsAre("nil → 1"));
    EXPECT_THAT(changesBy("local _ENV = self a = 1", "a"), ElementsAre("nil → 1"));
    EXPECT_THAT(changesBy("function self:a() end", "a"), ElementsAre("nil → \"(a function)\""));
    EXPECT_THAT(changesBy("setmetatable({}, {__newindex = self}).a = 1", "a"), ElementsAre("nil → 1"));
    EXPECT_THAT(
        changesBy("setmetatable(self, {__newindex = function(t, k, v) rawset(t, k, v * 2) end}) self.a = 1", "a"),
        ElementsAre("nil → 2"));
    EXPECT_THAT(changesBy("coroutine.wrap(function() self.a = 1 end)()", "a"), ElementsAre("nil → 1"));
    EXPECT_THAT(changesBy("self.v = vec(1, 2, 3) local v = self.v v.y = 5 v[2] = 6 v.x = 0", "v.y"),
                ElementsAre("5 → 6", "2 → 5", "nil → 2"));
    EXPECT_THAT(changesBy("self.t = {3, 1} table.insert(self.t, 1, 2) table.sort(self.t) table.remove(self.t, 1) "
                          "table.move({9}, 1, 1, 1, self.t)",
                          "t[1]"),
                ElementsAre("2 → 9", "1 → 2", "2 → 1", "3 → 2", "nil → 3"));
    EXPECT_THAT(changesBy("self.t = {} self.t[self.object] = 1 self.t[true] = 2", "t"),
                ElementsAre("t[true]: nil → 2", "t[a]: nil → 1", "nil → {}"));
    EXPECT_THAT(changesBy("self.t = {} self.t[self.object] = 1", "t[a]"), ElementsAre("nil → 1", "nil, unchanged"));
}

TEST(WhoChangedThis, ReachesDeeperThanTheInspectorShows) {
    EXPECT_THAT(
        changesBy("self.a = {b = {c = {d = {e = {f = {g = 1}}}}}} self.a.b.c.d.e.f.g = 2", "a.b.c.d.e.f.g").front(),
        "1 → 2");
    EXPECT_THAT(changesBy("self.t = {} for i = 1, 5000 do self.t[i] = 0 end self.t[4000] = 1", "t[4000]"),
                ElementsAre("0 → 1", "nil → 0", "nil, unchanged"));
    EXPECT_THAT(
        changesBy("local list for i = 1, 200000 do list = {next = list} end self.list = list self.list.next.n = 1",
                  "list.next.n")
            .front(),
        "nil → 1");
}

TEST(WhoChangedThis, SaysThatAReplacedTableMayHaveHadWrites) {
    const auto player =
        playThrough(jsonScene(withLua("a", "function update(self) self.t = {n = 0} self.t.n = world.frame() end")), 2);
    EXPECT_THAT(whoChanged(*player, "a", "t.n"), SizeIs(2));
    EXPECT_EQ(closingText(*player->writes()->writes), "For earlier writes, ask at an earlier moment.");
}

TEST(WhoChangedThis, KeepsTheLastEightAndSaysThatThereAreMore) {
    const auto player = playThrough(jsonScene(withLua("a", "function update(self) self.n = world.frame() end")), 30);
    const auto lines = whoChanged(*player, "a", "n");
    ASSERT_THAT(lines, SizeIs(8));
    EXPECT_THAT(lines.back(), StartsWith("22 → 23"));
    EXPECT_EQ(closingText(*player->writes()->writes), "For earlier writes, ask at an earlier moment.");
}

TEST(WhoChangedThis, SaysWhenWritesWereTooManyToKeep) {
    const auto player =
        playThrough(jsonScene(withLua(
                        "a", "function init(self) self.t = {} for i = 1, 200100 do self.t[i] = i end self.n = 1 end")),
                    0);
    whoChanged(*player, "a", "t[200100]");
    EXPECT_THAT(closingText(*player->writes()->writes),
                HasSubstr("Some writes may be missing: writes are kept for 200,000 places"));
    EXPECT_THAT(whoChanged(*player, "a", "n"), SizeIs(1));
}

TEST(WhoChangedThis, NamesTheEnginePartsAndComponents) {
    const auto player = playThrough(
        jsonScene(
            objectWith("runner", "{`type`: `Mover`, `velocityPerFrame`: [1, 0, 0]}, {`type`: `Hitbox`}") +
            objectWith("wall",
                       "{`type`: `Hitbox`, `solid`: true}, {`type`: `Script`, `source`: `function onCollision() end`}",
                       "`position`: [1.25, 0, 0]") +
            objectWith("rock", "{`type`: `Collider`}, {`type`: `RigidBody`}", "`position`: [0, 50, 0]") +
            objectWith("fan", "{`type`: `Spin`, `speed`: 60}") +
            ruled("wind", inFrame(2, "move", "fan", "`position`: [0, 0, 0]")) +
            withLua("dial", "function update() world.find('fan'):component('Spin').speed = 120 end")),
        2);
    EXPECT_THAT(whoChanged(*player, "runner", "position.x"),
                ElementsAre("1 → 0 | a put-back | frame 2 | ", "0 → 1 | motion | frame 2 | ",
                            "1 → 0 | a put-back | frame 1 | ", "0 → 1 | motion | frame 1 | "));
    EXPECT_THAT(whoChanged(*player, "rock", "position"), ElementsAre(HasSubstr("| physics | frame 2")));
    EXPECT_THAT(whoChanged(*player, "rock", "RigidBody.velocity.y"), ElementsAre(HasSubstr("| physics | frame 2")));
    EXPECT_THAT(whoChanged(*player, "rock", "scale"), IsEmpty());
    EXPECT_THAT(whoChanged(*player, "fan", "rotation.y"),
                ElementsAre("1 → 3 | fan's Spin | update of frame 2 | ", "0 → 1 | fan's Spin | update of frame 1 | "));
    EXPECT_THAT(whoChanged(*player, "fan", "position"),
                ElementsAre("(0, 0, 0), unchanged | wind's Rules | update of frame 2 | rule 0"));
    EXPECT_THAT(whoChanged(*player, "fan", "speed"),
                ElementsAre("120, unchanged | dial's Script [0] | update of frame 2 | dial[0]:1",
                            "60 → 120 | dial's Script [0] | update of frame 1 | dial[0]:1"));
}

TEST(WhoChangedThis, AnswersForEveryMomentAsTheHistoryShowsIt) {
    const char* add = "function update(self) local a = world.find('a') a.position = a.position + vec(1, 0, 0) "
                      "local s = a:component('Script') s.n = s.n + 1 end properties = {n = 0}";
    const auto player = playThrough(jsonScene(withLua("a", add) + withLua("b", add) + withLua("c", add)), 2);
    do {
        for (const char* name : {"n", "position.x"}) {
            const std::size_t writes = whoChanged(*player, "a", name).size();
            const Value shown = valueOf(player->moment(), player->moment().find("a"), player->writes()->value).value();
            EXPECT_EQ(player->writes()->writes->value, shown);
            EXPECT_EQ(Value(static_cast<int>(writes)), shown);
        }
    } while (player->step(Step::Call, Direction::Backward));
}

TEST(WhoChangedThis, KnowsAWriterThatIsGoneAndAnswersForAnObjectThatIs) {
    const auto player = playThrough(
        jsonScene(
            withLua("hero", "function update(self) if world.frame() == 1 then world.spawn('Arrow') end "
                            "if world.frame() == 5 then self.object:remove() end end"),
            "`prefabs`: {`Arrow`: [" +
                withLua("arrow",
                        "function init(self) world.find('hero'):component(0).hit = true self.object:remove() end") +
                "]}"),
        8);
    EXPECT_THAT(whoChanged(*player, "hero", "hit"),
                ElementsAre("nil → true | Arrow#1's Script [0] | init of frame 2 | Arrow#[0]:1"));
}

TEST(ValueNames, TellTwoComponentsApart) {
    Scene scene = jsonScene(withLua("a", "properties = {speed = 1, own = 2}"));
    scene.objects[0].components.push_back({"Spin", "", {}});
    scene.objects[0].components.push_back({"Script", "brain", {{"source", "properties = {speed = 3}"}}});
    const auto player = playThrough(scene, 0);
    std::vector<std::string> names;
    for (const ValueAddress& value : valuesNamed(player->moment(), 1, {"speed"})) {
        names.push_back(valueName(player->moment(), value));
        EXPECT_THAT(valuesNamed(player->moment(), 1, parsePath(names.back()).value()), ElementsAre(value));
    }
    EXPECT_THAT(names, ElementsAre("Script[0].speed", "Spin.speed", "brain.speed"));
    EXPECT_EQ(valueName(player->moment(), valuesNamed(player->moment(), 1, {"Script", "own"}).at(0)), "own");
    for (const char* wrong : {"", "a.", ".a", "a..b", "a[1", "a[1]b"}) {
        EXPECT_EQ(parsePath(wrong), std::nullopt) << wrong;
    }
    EXPECT_EQ(parsePath("bag[2]['a b'].x"), (ValuePath{"bag", "[2]", "a b", "x"}));
}

TEST(ChangeBreakpoints, TakeTheSameNames) {
    const auto player = playThrough(
        jsonScene(withLua("a", "function init(self) self.stats = {hp = 1, mp = 1} end function update(self) "
                               "self.stats.mp = world.frame() self.object.position.x = world.frame() "
                               "if world.frame() == 3 then self.stats.hp = 0 end "
                               "if world.frame() == 5 then self.object.position.y = 1 end end")),
        0);
    player->setBreakpoints({{breakOn::Change{"Script.stats.hp"}}, {breakOn::Change{"position.y"}}});
    for (const FrameNumber frame : {3, 5}) {
        player->runToBreakpoint(Direction::Forward);
        player->finishJob();
        EXPECT_EQ(player->position().frame, frame);
    }
}

} // namespace
} // namespace fw::test
