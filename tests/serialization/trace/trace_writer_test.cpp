#include "serialization/trace/trace_reader.h"
#include "serialization/trace/trace_writer.h"
#include "tests/support/random_scene.h"

#include <framewalk/world.h>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

namespace fw::test {
namespace {

class RandomTrace : public testing::TestWithParam<unsigned> {
protected:
    std::string written(TraceFormat format) {
        std::ostringstream text;
        const auto writer = makeTraceWriter(format, text);
        WorldOptions options;
        options.observer = writer.get();
        options.recording = randomRecording(GetParam(), scene_);
        world_ = std::move(*World::create(scene_, registry_, options));
        world_->runThrough(randomFrames);
        for (const ObjectHandle object : world_->objects()) {
            const DVec3 at = widen(world_->find(object)->position());
            positions_[world_->idOf(object)] = {at.x, at.y, at.z};
        }
        EXPECT_TRUE(writer->finish());
        world_.reset();
        return text.str();
    }

    std::vector<nlohmann::json> records() {
        std::istringstream lines(written(TraceFormat::Jsonl));
        std::vector<nlohmann::json> all;
        for (std::string line; std::getline(lines, line);) {
            all.push_back(nlohmann::json::parse(line));
        }
        return all;
    }

    Registry registry_ = Registry::withBuiltIns();
    Scene scene_ = randomScene(GetParam());
    std::unique_ptr<World> world_;
    std::map<std::string, std::vector<double>> positions_; ///< As the run ended.
};

TEST_P(RandomTrace, ItsValuesAddUpToWhereTheObjectsAre) {
    std::map<std::string, std::vector<double>> positions;
    std::set<std::string> created;
    for (const nlohmann::json& record : records()) {
        if ((record["kind"] == "values" || record["kind"] == "object") && !record.contains("component") &&
            record["values"].contains("position")) {
            positions[record["object"]] = record["values"]["position"].get<std::vector<double>>();
        } else if (record.value("transition", "") == "created") {
            created.insert(record["object"]);
        } else if (record.value("transition", "") == "destroyed") {
            positions.erase(record["object"]);
        }
    }
    std::erase_if(positions, [&](const auto& it) { return !created.contains(it.first); });
    EXPECT_EQ(positions, positions_);
}

TEST_P(RandomTrace, ItIsReadAsFramewalksOwn) {
    const auto trace = readTrace(std::make_unique<std::istringstream>(written(TraceFormat::Jsonl)), "trace");
    EXPECT_THAT(trace->warnings, testing::IsEmpty());
    EXPECT_TRUE(trace->player->history().profile().complete);
}

TEST_P(RandomTrace, PerfettoEventsKeepTheRulesOfTheViewers) {
    using Place = std::pair<std::int64_t, std::int64_t>; // A track and a time.
    std::map<Place, nlohmann::json> slices;
    std::set<Place> edges;
    std::map<std::int64_t, std::vector<nlohmann::json>> flows;
    const auto file = nlohmann::json::parse(written(TraceFormat::Perfetto));
    for (const nlohmann::json& event : file.at("traceEvents")) {
        ASSERT_TRUE(event.contains("name") && event.contains("cat")) << event;
        ASSERT_THAT(event.at("ph").get<std::string>(), testing::AnyOf("M", "X", "s", "f"));
        const Place place{event.at("tid"), event.at("ts")};
        if (event["ph"] == "X") {
            const Place end{place.first, place.second + event.at("dur").get<std::int64_t>()};
            ASSERT_TRUE(edges.insert(place).second && edges.insert(end).second) << event;
            slices[place] = event;
        } else if (event["ph"] != "M") {
            flows[event.at("id")].push_back(event);
        }
    }

    std::vector<Place> openEnds;
    for (const auto& [start, slice] : slices) {
        std::erase_if(openEnds, [&at = start](const Place& end) { return end < at; });
        const Place end{start.first, start.second + slice["dur"].get<std::int64_t>()};
        ASSERT_TRUE(openEnds.empty() || end < openEnds.back()) << slice;
        openEnds.push_back(end);
    }

    std::map<std::int64_t, std::int64_t> arrows;
    for (const auto& [id, ends] : flows) {
        ASSERT_EQ(ends.size(), 2U);
        EXPECT_TRUE(ends[0]["ph"] == "s" && ends[1]["ph"] == "f" && ends[1]["bp"] == "e") << ends[1];
        const nlohmann::json& from = slices.at({ends[0]["tid"], ends[0]["ts"]});
        const nlohmann::json& to = slices.at({ends[1]["tid"], ends[1]["ts"]});
        EXPECT_THAT((std::array{from["cat"], to["cat"], ends[1]["cat"]}), testing::Each(ends[0]["cat"]));
        EXPECT_EQ(ends[0]["name"], ends[1]["name"]);
        arrows[to["args"]["seq"]] = from["args"]["seq"];
    }
    std::map<std::int64_t, std::int64_t> causes;
    for (const nlohmann::json& record : records()) {
        if (record.contains("cause") && record["kind"] != "note") {
            causes[record["seq"]] = record["cause"];
        }
    }
    EXPECT_EQ(arrows, causes);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomTrace, testing::Range(0U, 12U));

} // namespace
} // namespace fw::test
