#include "core/debug/playback/player.h"
#include "core/debug/why/why.h"
#include "core/world/engine_profile.h"
#include "serialization/trace/profile_json.h"
#include "serialization/trace/trace_diff.h"
#include "serialization/trace/trace_reader.h"
#include "tests/support/answers.h"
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
    auto trace = readTrace(std::make_unique<std::istringstream>(text), "t.jsonl");
    if (!trace) {
        throw std::invalid_argument(trace.error().text());
    }
    return std::move(*trace);
}

std::string whyIn(const std::string& text, std::string_view id, FrameNumber frame) {
    const auto player = traceFrom(text).player;
    player->seekFrame(frame);
    std::string whole;
    for (const Answer& answer : explain(player->moment(), player->moment().find(id))) {
        whole += plainTextOf(answer) + "\n";
    }
    return whole;
}

TEST(TraceReader, TakesForeignPhasesAndCallbacksWithoutLinks) {
    const LoadedTrace trace = traceFrom(foreignTrace);
    EXPECT_THAT(trace.warnings, testing::IsEmpty());
    const auto records = trace.player->history().records(0, 99);
    ASSERT_EQ(records.size(), 5U);
    EXPECT_EQ(trace.player->history().phaseName(records[0]), "PrePhysics");
    EXPECT_EQ(trace.player->history().callName(records[0]), "Tick");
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

std::string faultyTrace(const char* name) {
    return readBytes(sourceFolder() / "tests/data/faults/traces" / name);
}

TEST(TraceReader, TakesAFrameAsText) {
    EXPECT_EQ(whyIn(faultyTrace("frame-as-text.jsonl"), "castle", 11),
              "castle is disabled in frame 11. A caller that the trace does not name asked for that in frame 10; it "
              "took effect in frame 11.\nThe trace shows no call of castle in frame 11.\n"
              "castle was disabled in frame 11. A caller that the trace does not name asked to disable castle in frame "
              "10.\n");
}

TEST(TraceReader, TakesEveryNumberAsTextOrWithAPoint) {
    const std::string plain =
        R"({"seq": @5@, "frame": @3@, "kind": "call", "call": "onAlarm", "object": @7@, "slot": @2@}
{"seq": @6@, "frame": @3@, "kind": "call", "call": "onMouse", "object": 7, "component": @1@, "inside": @5@, "button": "left", "at": [@1@, @2@]}
{"seq": @8@, "frame": @3@, "kind": "request", "request": "setAlarm", "object": 7, "by": @6@, "source": @4@, "frames": @9@, "position": [@1@, @2@, @3@]}
{"seq": @9@, "frame": @4@, "kind": "warning", "message": "late", "cause": @8@, "count": @6@}
)";
    const auto spelt = [&](const char* before, const char* after) {
        std::string text;
        bool inside = false;
        for (const char letter : plain) {
            inside = inside != (letter == '@');
            text += letter != '@' ? std::string(1, letter) : inside ? before : after;
        }
        return text;
    };
    TempFolder folder;
    for (const std::string& text : {spelt("\"", "\""), spelt("", ".0"), spelt("", "e0")}) {
        const LoadedTrace trace = traceFrom(text);
        EXPECT_THAT(trace.warnings, testing::IsEmpty());
        const auto records = trace.player->history().records(0, 9);
        ASSERT_EQ(records.size(), 4U);
        const auto& alarm = std::get<CallRecord>(records[0].what);
        const auto& mouse = std::get<CallRecord>(records[1].what);
        const auto& request = std::get<RequestRecord>(records[2].what);
        EXPECT_EQ(std::tuple(records[3].frame, alarm.slot, alarm.site.object), std::tuple(4, 2, mouse.site.object));
        EXPECT_EQ(std::tuple(mouse.site.component, mouse.inside), std::tuple(1, 0));
        EXPECT_EQ(mouse.mouse.value_or(MouseInput()).at, DVec2(1, 2));
        EXPECT_EQ(std::tuple(request.by, request.source.rule, request.frames), std::tuple(1, 4, 9));
        EXPECT_EQ(request.position, Vec3(1, 2, 3));
        EXPECT_EQ(causeOf(records[3]), 2);
        EXPECT_EQ(trace.player->history().problems().at(0).count, 6U);
        EXPECT_EQ(diffTraces(folder.write("a", text), folder.write("b", spelt("", "")))->difference, "");
    }
}

TEST(TraceReader, NamesAFieldThatItCannotRead) {
    const LoadedTrace trace = traceFrom(R"({"frame": "eleven", "kind": "log", "message": "a"}
{"frame": 11.5, "kind": "log", "message": "b"}
{"frame": "12.0", "kind": "request", "request": "move", "object": "a", "by": "me", "position": [1, "1,5", 0]}
{"kind": "call", "call": "Tick", "object": "a", "component": 70000, "enabled": "perhaps"}
)");
    std::vector<std::string> warnings;
    std::ranges::transform(trace.warnings, std::back_inserter(warnings), &Diagnostic::text);
    const auto says = [](const char* line, const char* what) {
        return testing::AllOf(testing::StartsWith(line), HasSubstr(what));
    };
    EXPECT_THAT(warnings, testing::ElementsAre(says("t.jsonl:1", "\"eleven\""), says("t.jsonl:2", "11.5"),
                                               says("t.jsonl:3", "\"by\""), says("t.jsonl:3", "\"position\""),
                                               says("t.jsonl:4", "no \"frame\""), says("t.jsonl:4", "70000"),
                                               says("t.jsonl:4", "\"perhaps\"")));
    EXPECT_EQ(trace.player->history().firstFrame(), 12);
    EXPECT_EQ(std::get<RequestRecord>(trace.player->history().records(0, 1).at(0).what).position, std::nullopt);
}

TEST(TraceReader, WhyTellsOnlyWhatAnotherEnginesTraceShows) {
    const std::string trace = faultyTrace("other-engine.jsonl");
    EXPECT_EQ(whyIn(trace, "Mob", 3),
              "Mob was destroyed in frame 3. Mob asked to remove it in _process of frame 3 "
              "(Mob.gd:14).\nMob got _process in frame 3.\n"
              "Mob asked to remove Mob in _process of frame 3 (Mob.gd:14).\nMob was destroyed in frame 3.\n");
    EXPECT_EQ(whyIn(trace, "Main", 2), "Main was created in frame 1.\nThe trace shows no call of Main in frame 2.\n");
}

TEST(TraceReader, WhyLendsAnotherEngineNoneOfOurRulesThoughItUsesOurNames) {
    const std::string trace =
        R"({"seq": 0, "frame": 0, "phase": "load", "kind": "transition", "transition": "created", "object": "a", "selfEnabled": false}
{"seq": 1, "frame": 0, "phase": "load", "kind": "transition", "transition": "created", "object": "b", "parent": "a"}
{"seq": 2, "frame": 1, "phase": "update", "kind": "call", "call": "update", "object": "b"}
{"seq": 3, "frame": 1, "phase": "update", "kind": "request", "request": "setAlarm", "object": "b", "by": 2, "slot": 0, "frames": 2}
{"seq": 4, "frame": 1, "phase": "update", "kind": "request", "request": "send", "object": "b", "by": 2, "event": "hit"}
{"seq": 5, "frame": 1, "phase": "update", "kind": "request", "request": "disable", "object": "b", "by": 2}
{"seq": 6, "frame": 3, "phase": "update", "kind": "call", "call": "onCollision", "object": "b", "other": "a"}
)";
    EXPECT_EQ(whyIn(trace, "b", 3),
              "b was created in frame 0 under a.\n"
              "b asked to disable b in update of frame 1. The trace shows no change in its state since.\n"
              "b got onCollision (with a) in frame 3.\n");
    EXPECT_EQ(whyIn(trace, "a", 3), "a was created in frame 0, disabled.\nThe trace shows no call of a in frame 3.\n");
}

TEST(TraceReader, FramesInWhichOnlyValuesChangedBelongToTheRun) {
    const LoadedTrace trace = traceFrom(R"({"frame": 1, "kind": "call", "call": "Tick", "object": "a"}
{"frame": 9, "kind": "values", "object": "a", "values": {"position": [1, 0, 0]}}
)");
    EXPECT_EQ(trace.player->history().lastFrame(), 9);
    EXPECT_THAT(trace.player->history().messages(), testing::IsEmpty());
}

TEST(TraceReader, GivesASpawnsNameItsNumberOnce) {
    const LoadedTrace trace =
        traceFrom(R"({"frame": 1, "kind": "transition", "transition": "created", "object": "Mob#1", "name": "Bat"}
{"frame": 1, "kind": "transition", "transition": "created", "object": "Mob#2", "name": "Mob#2"}
)");
    EXPECT_EQ(trace.player->history().info(1).name, "Bat#1");
    EXPECT_EQ(trace.player->history().info(2).name, "Mob#2");
}

TEST(TraceReader, OpensUpToACutWithAWarning) {
    const LoadedTrace trace = traceFrom(foreignTrace.substr(0, foreignTrace.size() - 20));
    EXPECT_EQ(trace.player->history().lastFrame(), 12);
    ASSERT_EQ(trace.warnings.size(), 1U);
    EXPECT_THAT(trace.warnings[0].text(), testing::AllOf(testing::StartsWith("t.jsonl:5"), HasSubstr("cut off")));
}

TEST(TraceReader, SkipsOtherOutputAndTakesUtf16) {
    const LoadedTrace noisy = traceFrom("Engine v3 starting\r\n\r\n" + foreignTrace);
    EXPECT_EQ(noisy.warnings.size(), 1U);
    EXPECT_EQ(noisy.player->history().lastFrame(), 900);
    std::string wide = "\xFF\xFE";
    for (const char letter : foreignTrace) {
        wide += {letter, '\0'};
    }
    EXPECT_EQ(traceFrom(wide).player->history().lastFrame(), 900);
    EXPECT_EQ(traceFrom(wide.substr(0, wide.size() - 41)).player->history().lastFrame(), 12);
}

TEST(TraceReader, SkipsALineThatIsNotUtf8AndSaysSo) {
    const LoadedTrace trace = traceFrom("\n\xA9 Engine\n" + foreignTrace);
    EXPECT_EQ(trace.player->history().lastFrame(), 900);
    ASSERT_EQ(trace.warnings.size(), 1U);
    EXPECT_THAT(trace.warnings[0].text(), testing::AllOf(testing::StartsWith("t.jsonl:2"), HasSubstr("not UTF-8")));
}

TEST(TraceReader, TakesAnyLineBreak) {
    for (const std::string lineBreak : {"\n", "\r\n", "\r"}) {
        std::string text;
        // The file is read in chunks. Two runs of blank lines, one byte out of step, put a CR LF across the end of one.
        for (const char letter :
             foreignTrace + std::string(5000, '\n') + " " + std::string(5000, '\n') + "Engine v3 stopping\n") {
            text += letter == '\n' ? lineBreak : std::string(1, letter);
        }
        const LoadedTrace trace = traceFrom(text);
        EXPECT_EQ(trace.player->history().lastFrame(), 900);
        ASSERT_EQ(trace.warnings.size(), 1U);
        EXPECT_THAT(trace.warnings[0].text(), testing::StartsWith("t.jsonl:10006"));
    }
}

TEST(TraceReader, RefusesWhatHasNoRecord) {
    auto scene = std::make_unique<std::istringstream>(R"({"format": "framewalk-scene"})");
    EXPECT_THAT(readTrace(std::move(scene), "s.json").error().text(), HasSubstr("s.json: not a trace"));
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
    const std::array<std::string_view, 11> kinds{"call", "request", "request", "transition", "transition", "warning",
                                                 "note", "note",    "values",  "object",     "phase"};
    const std::array<std::string_view, 10> notes{"handles",      "ownFlag", "combined",        "requestEnded",
                                                 "requestEnded", "alarm",   "componentFailed", "skipped",
                                                 "putBack",      "repeated"};
    for (int round = 0; round < 120; ++round) {
        // Every other one claims to be Framewalk's, and complete.
        const unsigned first = round % 2;
        std::string text;
        if (first > 0) {
            JsonLine profile(text);
            profile.text("kind", "profile");
            addProfile(profile, engineProfile(Registry::withBuiltIns()));
            profile.close() += '\n';
        }
        for (unsigned seq = first; seq < 60; ++seq) {
            text += "{\"frame\":" + std::to_string(seq / 9 + random() % 2) + ",\"seq\":" + std::to_string(seq) +
                    ",\"kind\":" + oneOf(kinds) + ",\"phase\":" + oneOf(namesOf(Phase{}).subspan(seq / 3 % 18, 2)) +
                    ",\"call\":" + oneOf(namesOf(Callback{})) + ",\"request\":" + oneOf(namesOf(ActionKind{})) +
                    ",\"transition\":" + oneOf(namesOf(TransitionRole{})) + ",\"note\":" + oneOf(notes) +
                    ",\"outcome\":" + oneOf(namesOf(RequestOutcome{})) +
                    R"(,"due":{"frame":3,"phase":"state"},"values":{"position":[1,2]})";
            for (const std::string key : {"object", "parent", "camera", "event", "before", "other"}) {
                text += ",\"" + key + "\":" + oneOf(ids);
            }
            for (const std::string key : {"by", "cause", "inside", "slot", "frames", "component", "of"}) {
                text += ",\"" + key + "\":" + std::to_string(random() % (seq + 2));
            }
            text += "}\n";
        }
        const auto player = traceFrom(text).player;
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
