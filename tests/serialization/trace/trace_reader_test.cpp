#include "core/debug/player.h"
#include "core/debug/why.h"
#include "serialization/trace/trace_reader.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <random>
#include <sstream>

namespace fw::test {
namespace {

using testing::HasSubstr;

/// The least that docs/traces.md asks for, with phases and callbacks of another engine, and no `seq` or links.
const std::string foreignTrace =
    R"({"frame": 10, "phase": "PrePhysics", "kind": "call", "call": "Tick", "object": "wizard"}
{"frame": 10, "phase": "PrePhysics", "kind": "request", "request": "disable", "object": 7}
{"frame": 12, "phase": "Sync", "kind": "transition", "transition": "disabled", "object": 7}
{"frame": 12, "phase": "Sync", "kind": "gc", "bytes": 5}
{"frame": 900, "phase": "Sync", "kind": "transition", "transition": "destroyed", "object": "wizard"}
)";

LoadedTrace traceFrom(const std::string& text) {
    std::istringstream in(text);
    auto trace = readTrace(in, "t.jsonl");
    if (!trace) {
        throw std::invalid_argument(trace.error().text());
    }
    return std::move(*trace);
}

std::string whyIn(const std::string& text, std::string_view id, FrameNumber frame) {
    const auto player = Player::open(traceFrom(text).history);
    player->seekFrame(frame);
    std::string whole;
    for (const Answer& answer : explain(player->moment(), player->moment().find(id))) {
        whole += answer.text() + "\n";
    }
    return whole;
}

TEST(TraceReader, TakesForeignPhasesAndCallbacksWithoutLinks) {
    const LoadedTrace trace = traceFrom(foreignTrace);
    EXPECT_THAT(trace.warnings, testing::IsEmpty());
    const auto records = trace.history->records(0, 99);
    ASSERT_EQ(records.size(), 5U);
    EXPECT_EQ(trace.history->phaseName(records[0]), "PrePhysics");
    EXPECT_EQ(trace.history->callName(records[0]), "Tick");
    EXPECT_EQ(causeOf(records[2]), 1);
    EXPECT_THAT(whyIn(foreignTrace, "wizard", 10), HasSubstr("wizard got Tick in frame 10"));
    EXPECT_THAT(whyIn(foreignTrace, "7", 500),
                HasSubstr("7 is disabled in frame 500. A caller that the trace does not name asked for that in frame "
                          "10; it took effect in frame 12."));
    EXPECT_THAT(whyIn(foreignTrace, "wizard", 900), HasSubstr("The trace does not say who asked to remove it"));
}

TEST(TraceReader, FollowsLinksByTheTracesOwnNumbers) {
    EXPECT_THAT(whyIn(R"({"seq": 100, "frame": 1, "phase": "tick", "kind": "call", "call": "Think", "object": "axe"}
{"seq": 250, "frame": 1, "phase": "tick", "kind": "request", "request": "remove", "object": "tree", "by": 100, "source": "axe.cs:12"}
{"seq": 300, "frame": 2, "phase": "tick", "kind": "transition", "transition": "destroyed", "object": "tree", "cause": 250})",
                      "tree", 2),
                HasSubstr("axe asked to remove it in Think of frame 1 (axe.cs:12)"));
}

TEST(TraceReader, OpensUpToACutWithAWarning) {
    const LoadedTrace trace = traceFrom(foreignTrace.substr(0, foreignTrace.size() - 20));
    EXPECT_EQ(trace.history->lastFrame(), 12);
    ASSERT_EQ(trace.warnings.size(), 1U);
    EXPECT_THAT(trace.warnings[0].text(), testing::AllOf(testing::StartsWith("t.jsonl:5"), HasSubstr("cut off")));
}

TEST(TraceReader, SkipsOtherOutputAndTakesUtf16) {
    const LoadedTrace noisy = traceFrom("Engine v3 starting\r\n\r\n" + foreignTrace);
    EXPECT_EQ(noisy.warnings.size(), 1U);
    EXPECT_EQ(noisy.history->lastFrame(), 900);
    std::string wide = "\xFF\xFE";
    for (const char letter : foreignTrace) {
        wide += {letter, '\0'};
    }
    EXPECT_EQ(traceFrom(wide).history->lastFrame(), 900);
    EXPECT_EQ(traceFrom(wide.substr(0, wide.size() - 41)).history->lastFrame(), 12);
}

TEST(TraceReader, RefusesWhatHasNoRecord) {
    std::istringstream scene(R"({"format": "framewalk-scene"})");
    EXPECT_THAT(readTrace(scene, "s.json").error().text(), HasSubstr("s.json: not a trace"));
    const TempFolder folder;
    EXPECT_THAT(loadTrace(folder.path()).error().message, HasSubstr("folder"));
    EXPECT_THAT(loadTrace(folder.path() / "none.jsonl").error().message, HasSubstr("cannot read"));
}

TEST(TraceReader, RecordsThatContradictEachOtherStillMakeATreeThatCanBeWalkedBothWays) {
    std::mt19937 random(1);
    const auto oneOf = [&](std::span<const std::string_view> names) {
        return "\"" + std::string(names[random() % names.size()]) + "\"";
    };
    const std::array<std::string_view, 5> ids{"a", "b", "c", "d", ""};
    const std::array<std::string_view, 6> kinds{"call", "request", "request", "transition", "transition", "warning"};
    for (int round = 0; round < 40; ++round) {
        std::string text;
        for (unsigned seq = 0; seq < 60; ++seq) {
            text += "{\"frame\":" + std::to_string(seq / 9 + random() % 2) + ",\"seq\":" + std::to_string(seq) +
                    ",\"kind\":" + oneOf(kinds) + ",\"phase\":" + oneOf(namesOf(Phase{}).subspan(seq / 3 % 18, 2)) +
                    ",\"call\":" + oneOf(namesOf(Callback{})) + ",\"request\":" + oneOf(namesOf(ActionKind{})) +
                    ",\"transition\":" + oneOf(namesOf(Transition{}));
            for (const std::string key : {"object", "parent", "camera", "event"}) {
                text += ",\"" + key + "\":" + oneOf(ids);
            }
            for (const std::string key : {"by", "cause", "inside", "slot", "frames", "component"}) {
                text += ",\"" + key + "\":" + std::to_string(random() % 70);
            }
            text += "}\n";
        }
        const auto player = Player::open(traceFrom(text).history);
        std::vector<std::vector<Serial>> trees;
        do {
            trees.push_back(player->moment().objects());
            ASSERT_FALSE(explain(player->moment(), static_cast<Serial>(1 + random() % 6)).empty());
        } while (player->step(Step::Call));
        EXPECT_EQ(trees.back().size(), player->moment().aliveCount());
        for (; !trees.empty(); trees.pop_back()) {
            ASSERT_EQ(player->moment().objects(), trees.back());
            player->step(Step::Call, Direction::Backward);
        }
    }
}

} // namespace
} // namespace fw::test
