// The manual's regression test: trace a game, change it, trace it again and compare.

#include "tests/app/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace fw::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class TraceValues : public testing::Test {
protected:
    Outcome run(const std::vector<std::string>& arguments) { return runProgram(arguments, folder_.path()); }

    /// Writes `<name>.jsonl`, and gives its text. `$` in the objects stands for `variable`.
    std::string trace(const std::string& name, std::string objects, const std::string& variable = {}, int frames = 6) {
        for (std::size_t at = 0; (at = objects.find('$', at)) != std::string::npos; at += variable.size()) {
            objects.replace(at, 1, variable);
        }
        folder_.write(name + ".json", R"({"format": "framewalk-scene", "version": 1, "objects": [)" + objects + "]}");
        const Outcome ran = run({"run", name + ".json", "--frames", std::to_string(frames), "--trace", "-"});
        EXPECT_EQ(ran.status, 0) << ran.err;
        folder_.write(name + ".jsonl", ran.out);
        return ran.out;
    }

    /// The first line that `diff` prints for two versions of a game, which must differ.
    std::string difference(const std::string& objects, const std::string& first, const std::string& second) {
        trace("first", objects, first);
        trace("second", objects, second);
        const Outcome outcome = run({"diff", "first.jsonl", "second.jsonl"});
        EXPECT_EQ(outcome.status, 3) << outcome.out << outcome.err;
        EXPECT_EQ(run({"diff", "second.jsonl", "first.jsonl"}).status, 3);
        return outcome.out.substr(0, outcome.out.find('\n'));
    }

    static std::string scripted(const std::string& id, const std::string& source, const std::string& more = {}) {
        return R"({"id": ")" + id + R"(", "components": [{"type": "Script", "source": ")" + source + "\"}" + more +
               "]}";
    }

    /// A script that runs `start` in `init`, and `$` in frame 4.
    static std::string changing(const std::string& start, const std::string& more = {}) {
        return scripted(
            "a", "function init(self) " + start + " end function update(self) if world.frame() == 4 then $ end end",
            more);
    }

    TempFolder folder_;
};

TEST_F(TraceValues, DiffNamesThePropertyThatMakesAMoverFaster) {
    for (const std::string name : {"speed-1", "speed-2"}) {
        const auto scene = sourceFolder() / "tests/data/faults/traces" / (name + ".json");
        ASSERT_EQ(run({"run", scene.string(), "--frames", "100", "--trace", name + ".jsonl"}).status, 0);
    }
    const Outcome outcome = run({"diff", "speed-1.jsonl", "speed-2.jsonl"});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, HasSubstr(R"(in frame 0: Mover.velocityPerFrame of "a" (component 0) is [1, 0, 0] in )"
                                       "the first and [2, 0, 0] in the second."));
}

TEST_F(TraceValues, DiffGivesBothValuesThoughOnlyOneRunChangedIt) {
    EXPECT_EQ(
        difference(changing(""), "", "self.object.rotation = vec(0, 5, 0)"),
        R"(The traces differ in frame 4: rotation of "a" is [0, 0, 0] in the first and [0, 5, 0] in the second.)");
    EXPECT_THAT(difference(changing(""), "self.object.scale = vec(2, 2, 2)", ""),
                HasSubstr(R"(frame 4: scale of "a" is [2, 2, 2] in the first and [1, 1, 1])"));
    EXPECT_THAT(
        difference(changing("", R"(, {"type": "Mesh"})"), "", "self.object:component('Mesh').color = '#ff0000'"),
        AllOf(HasSubstr(R"(frame 4: Mesh.color of "a" (component 1))"), HasSubstr("\"#ff0000\" in the second")));
    EXPECT_THAT(difference(R"({"id": "a", "position": [$, 0, 0]})", "1", "1.5"),
                HasSubstr(R"(frame 0: position of "a" is [1, 0, 0] in the first and [1.5, 0, 0])"));
}

TEST_F(TraceValues, DiffSeesWhatPhysicsDidInFramesWithoutACall) {
    const std::string ball = R"({"id": "ball", "components": [{"type": "Collider"}, {"type": "RigidBody"},
        {"type": "Script", "source": "function init(self) self.object:applyForce(vec($, 0, 0)) end"}]})";
    EXPECT_THAT(difference(ball, "10", "20"), HasSubstr(R"(position of "ball" is [)"));
}

TEST_F(TraceValues, DiffTellsAValueOfOnePassFromACallTooMany) {
    const std::string cameras = R"({"id": "left", "components": [{"type": "Camera"}]},
                                   {"id": "right", "components": [{"type": "Camera"}]},)";
    const std::string tinted = scripted("a",
                                        "function draw(self) self.object:component('Mesh').color = "
                                        "world.frame() == 2 and world.camera().id == 'left' and '$' or '#ffffff' end",
                                        R"(, {"type": "Mesh", "color": "#ffffff"})");
    EXPECT_THAT(difference(cameras + tinted, "#ff0000", "#ffffff"), HasSubstr("frame 2: Mesh.color"));
    EXPECT_THAT(difference(changing("", R"(, {"type": "Spin"})") + R"(, {"id": "b", "components": [{"type": "Spin"}]})",
                           "", "print('hello')"),
                AllOf(HasSubstr("frame 4"), HasSubstr("\"kind\"")));
}

TEST_F(TraceValues, DiffNamesAScriptFieldWhereverItLies) {
    const auto expect = [&](const std::string& start, const std::string& first, const std::string& second,
                            const std::string& name, const std::string& values) {
        EXPECT_EQ(difference(changing(start), first, second), "The traces differ in frame 4: Script" + name +
                                                                  " of \"a\" (component 0) is " + values +
                                                                  " in the second.");
    };
    expect("self.hp = 9", "", "self.hp = nil", ".hp", "9 in the first and missing");
    expect("", "self.t = {}", "", ".t", "{} in the first and missing");
    expect("self.v = vec(1, 2, 3)", "", "self.v.y = 0", ".v", "[1, 2, 3] in the first and [1, 0, 3]");
    expect("", "self.n = -9007199254740993", "self.n = -9007199254740992", ".n",
           "-9007199254740993 in the first and -9007199254740992");
    expect("", "self.n = 1 / 0", "self.n = -1 / 0", ".n", "\"(inf)\" in the first and \"(-inf)\"");
    expect("self.g = {} for i = 1, 5000 do self.g[i] = {i} end", "", "self.g[4999][1] = 0", ".g[4999][1]",
           "4999 in the first and 0");
    expect("self.t = {} for i = 1, 999 do self.t['key ' .. i] = i end", "", "self.t['key 77'] = true", ".t['key 77']",
           "77 in the first and true");
    expect("self.a = {b = {c = {d = {e = {f = {g = 1}}}}}} self.a.b.up = self", "", "self.a.b.c.d.e.f.g = 2",
           ".a.b.c.d.e.f.g", "1 in the first and 2");
    expect("foe = {hp = 3} self.foes = {[foe] = true}", "", "foe.hp = 2", ".foes[key 1].hp", "3 in the first and 2");
    expect("self.t = {[1] = 1, ['1'] = 1}", "", "self.t['1'] = 2", ".t['1']", "1 in the first and 2");
    EXPECT_THAT(difference(changing("tail = {v = 1} self.l = tail for i = 1, 5000 do self.l = {next = self.l} end"), "",
                           "tail.v = 2"),
                HasSubstr(".v of \"a\" (component 0) is 1 in the first and 2"));
    EXPECT_THAT(difference(changing(""), "self.s = ('x'):rep(9000) .. 'a'", "self.s = ('x'):rep(9000) .. 'b'"),
                HasSubstr("frame 4: Script.s of"));
}

TEST_F(TraceValues, ATableThatIsMadeAgainKeepsNothingOfTheOldOne) {
    const std::string game = scripted("a", "function update(self) local f = world.frame() "
                                           "self.t = f == 1 and {u = {5}} or f == 3 and {u = {$}} or nil end");
    EXPECT_THAT(difference(game, "5", ""),
                HasSubstr("frame 3: Script.t.u[1] of \"a\" (component 0) is 5 in the first"));
}

TEST_F(TraceValues, DiffSeesAWriteToAScriptThatIsNotCalled) {
    const std::string game = changing("") + "," + scripted("b", "function init(self) self.hp = 9 _G.boss = self end");
    EXPECT_THAT(difference(game, "_G.boss.hp = 8", "_G.boss.hp = 7"),
                HasSubstr(R"(frame 4: Script.hp of "b" (component 0) is 8 in the first and 7)"));
}

TEST_F(TraceValues, DiffSeesAnObjectsLastValuesAndWhatItDraws) {
    EXPECT_THAT(difference(changing(""), "self.hp = -1 self.object:remove()", "self.hp = -2 self.object:remove()"),
                HasSubstr("is -1 in the first and -2"));
    EXPECT_THAT(difference(scripted("a", "function draw() world.drawCaption({0, 0}, 'Score $') end"), "1", "2"),
                AllOf(HasSubstr(R"(frame 1: drawn[1] of "a")"), HasSubstr("Score 1"), HasSubstr("Score 2")));
}

TEST_F(TraceValues, AChangeThatLeavesTheGameAloneMakesNoDifference) {
    const std::string game =
        changing("self.t = {} for i = 1, 200 do self.t['k' .. i] = {i} self.t[{i}] = self.t.k1 end");
    const std::string first = trace("first", game, "self.n = 2 self.t.k1 = nil self.t.k9 = nil");
    EXPECT_EQ(trace("second", game, "self.t.k9 = nil self.t.k1 = nil self.n = 1 + 1"), first);
    const Outcome outcome = run({"diff", "first.jsonl", "second.jsonl"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(TraceValues, WhatStaysTheSameIsWrittenOnce) {
    const std::string game = changing("self.g = {} for i = 1, 3000 do self.g[i] = i end _G.g = self.g") + "," +
                             scripted("b", "function init(self) self.g = _G.g end");
    const std::string still = trace("still", game, "", 60);
    const std::string changed = trace("changed", game, "self.g[7] = 0", 60);
    EXPECT_EQ(still.find("g[2999]"), still.rfind("g[2999]"));
    EXPECT_THAT(still, HasSubstr(R"json("values":{"g":"(see g of a[0])"})json"));
    EXPECT_THAT(changed, HasSubstr(R"("type":"Script","deep":true,"values":{"g[7]":0}})"));
    EXPECT_LT(changed.size(), still.size() + 600);
}

TEST_F(TraceValues, EveryRecordIsNumberedByItsLineAndLinksFollow) {
    const auto released = sourceFolder() / "tests/data/released/0.1.0";
    std::istringstream lines(run({"run", (released / "level.json").string(), "--frames", "8", "--input",
                                  (released / "played.jsonl").string(), "--trace", "-"})
                                 .out);
    std::vector<nlohmann::json> records;
    int links = 0;
    for (std::string line; std::getline(lines, line);) {
        const auto record = nlohmann::json::parse(line);
        EXPECT_EQ(record.at("seq"), records.size());
        EXPECT_TRUE(record.at("frame").is_number() && record.at("phase").is_string()) << line;
        for (const auto& [link, kind] : {std::pair("by", "call"), std::pair("cause", "request")}) {
            if (record.contains(link)) {
                EXPECT_EQ(records.at(record[link].get<std::size_t>()).at("kind"), kind) << line;
                ++links;
            }
        }
        records.push_back(record);
    }
    EXPECT_GT(links, 15);
}

} // namespace
} // namespace fw::test
