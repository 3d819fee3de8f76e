#include "core/debug/playback/player.h"
#include "core/local/local_source.h"
#include "serialization/run/base64.h"
#include "serialization/run/run_file.h"
#include "tests/support/files.h"

#include <framewalk/scene_file.h>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace fw::test {
namespace {

using testing::HasSubstr;

class SharedRun : public testing::Test {
protected:
    void SetUp() override {
        home_.write("count.lua", "function onKey(self) self.n = (self.n or 0) + 1 print('held <\"1\">') end");
        home_.write("late.lua", "function init(self) end");
        home_.write("ship.glb", binary_);
        const auto path = home_.write("scene.json", R"({"format": "framewalk-scene", "version": 1,
            "prefabs": {"Late": [{"id": "late", "components": [{"type": "Script", "file": "late.lua"}]}]},
            "objects": [{"id": "hero", "components": [{"type": "Script", "file": "count.lua"}, {"type": "Mesh", "file": "ship.glb"},
                {"type": "Rules", "rules": [{"on": "update", "if": {"frame": 2}, "do": "remove", "target": "gone"},
                                            {"on": "update", "do": "enable", "target": "door"}]},
                {"type": "Script", "source": "function init() gone = world.find('gone') end function update() gone:send('x') end"}]},
                {"id": "gone"}, {"id": "door", "enabled": false}]})");
        setup_ = {loadScene(path, registry_)->scene, {{2, KeyInput{"A", true}}}, 5};
    }

    std::string exported(TraceFormat format) {
        EXPECT_TRUE(exportTrace(setup_, registry_, format, elsewhere_.path() / "trace"));
        return readBytes(elsewhere_.path() / "trace");
    }

    const std::string binary_ = readBytes(sourceFolder() / "tests/data/import/gltf/yard.glb");
    Registry registry_ = Registry::withBuiltIns();
    TempFolder home_;
    TempFolder elsewhere_;
    RunSetup setup_;
};

TEST_F(SharedRun, OpensElsewhereAtTheSameMoment) {
    const auto here = std::move(*Player::start(localSource(setup_, registry_)));
    here->seekFrame(4);
    here->finishJob();
    here->step(Step::Call, Direction::Backward);
    const auto file = elsewhere_.path() / "bug.fwrun";
    ASSERT_TRUE(saveRun({here->setup(), here->position()}, file, registry_));
    elsewhere_.write("count.lua", "error('not the one that was saved')");

    auto run = loadRun(file, registry_);
    ASSERT_TRUE(run) << run.error().text();
    EXPECT_EQ(run->setup.files.at("ship.glb"), binary_);
    EXPECT_TRUE(run->setup.files.contains("late.lua"));
    const auto there = std::move(*Player::start(localSource(run->setup, registry_)));
    there->seek(run->position);
    there->finishJob();
    EXPECT_EQ(there->position(), here->position());
    EXPECT_EQ(there->lastFrame(), 5);
    EXPECT_EQ(there->moment().object(1).fieldsOf(0).front(), (Field{"n", 3}));
}

TEST_F(SharedRun, ABadFileNamesThePlace) {
    const auto errorOf = [&](std::string_view text) {
        return loadRun(elsewhere_.write("r.fwrun", text), registry_).error().text();
    };
    EXPECT_THAT(errorOf("{}"), HasSubstr("r.fwrun:1:1: not a saved run"));
    EXPECT_THAT(errorOf(R"({"format": "framewalk-run", "version": 2})"), HasSubstr("needs a newer Framewalk"));
    EXPECT_THAT(errorOf(R"({"format": "framewalk-run", "version": 1, "moment": {"frame": -1}})"),
                HasSubstr(R"(1:63: "frame" must be a whole number)"));
}

TEST_F(SharedRun, AHazardIsInTheTraceOnceWithItsCount) {
    std::istringstream lines(exported(TraceFormat::Jsonl));
    std::vector<int> counts;
    int seq = 0;
    for (std::string line; std::getline(lines, line); ++seq) {
        const auto record = nlohmann::json::parse(line);
        ASSERT_EQ(record["seq"], seq);
        if (record.value("code", "") == "stale-handle") {
            counts.push_back(record["count"]);
        }
    }
    EXPECT_THAT(counts, testing::ElementsAre(3));
    EXPECT_THAT(exported(TraceFormat::Text),
                testing::AllOf(HasSubstr("asks: remove gone (rule 0)"), HasSubstr("count 3")));
}

TEST_F(SharedRun, PerfettoSlicesNestAndEachArrowHasBothEnds) {
    std::map<int, int> depths;
    std::map<int, std::vector<int>> arrows;
    for (const auto trace = nlohmann::json::parse(exported(TraceFormat::Perfetto));
         const auto& event : trace["traceEvents"]) {
        if (event["ph"] == "B" || event["ph"] == "E") {
            ASSERT_GE(depths[event["tid"]] += event["ph"] == "B" ? 1 : -1, 0);
        } else if (event["ph"] == "s" || event["ph"] == "f") {
            arrows[event["id"]].push_back(event["ts"]);
        }
    }
    EXPECT_THAT(depths, testing::Each(testing::Pair(testing::_, 0)));
    ASSERT_GE(arrows.size(), 3U);
    for (const auto& [id, times] : arrows) {
        EXPECT_TRUE(times.size() == 2 && times[0] < times[1]) << id;
    }
}

TEST_F(SharedRun, ACancelledExportLeavesTheOldFileAlone) {
    const auto file = elsewhere_.write("trace", "old");
    EXPECT_TRUE(exportTrace(setup_, registry_, TraceFormat::Jsonl, file, [](FrameNumber frame) { return frame < 2; }));
    EXPECT_EQ(readBytes(file), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(elsewhere_.path()), {}), 1);
    EXPECT_THAT(exportTrace(setup_, registry_, TraceFormat::Jsonl, elsewhere_.path() / "no/such").error().message,
                HasSubstr("cannot write"));
}

TEST(Base64, MatchesTheStandardAtEveryLength) {
    for (const auto& [bytes, text] :
         {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foo", "Zm9v"}, {"\xFF\xFE\xFD\xFC", "//79/A=="}}) {
        EXPECT_EQ(toBase64(bytes), text);
        EXPECT_EQ(fromBase64(text), bytes);
    }
    EXPECT_EQ(fromBase64("Z g=="), std::nullopt);
}

} // namespace
} // namespace fw::test
