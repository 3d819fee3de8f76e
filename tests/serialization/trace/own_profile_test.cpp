// An engine with names, requests and reasons of its own needs no code here: its profile and its notes say it all.

#include "core/debug/why/why.h"
#include "serialization/trace/trace_reader.h"
#include "serialization/trace/trace_source.h"
#include "tests/support/answers.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <sstream>

namespace fw::test {
namespace {

using testing::HasSubstr;

class OwnProfile : public testing::Test {
protected:
    /// The file is read only as far as the player has gone, as a running game would be.
    void open(const std::string& text) {
        player = std::move(
            *Player::start(std::make_unique<TraceSource>(std::make_unique<std::istringstream>(text), "t.jsonl")));
    }

    void SetUp() override { open(trace); }

    void goTo(FrameNumber frame) {
        while (player->lastFrame() < frame && player->step(Step::Frame)) {
        }
        player->seekFrame(frame);
    }

    std::string why(std::string_view id, FrameNumber frame) {
        goTo(frame);
        std::string whole;
        for (const Answer& answer : explain(player->moment(), player->moment().find(id))) {
            whole += plainTextOf(answer) + "\n";
        }
        return whole;
    }

    const std::string trace = readBytes(sourceFolder() / "tests/data/traces/own-profile.jsonl");
    std::unique_ptr<Player> player;
};

TEST_F(OwnProfile, ARequestOfItsOwnKindWaitsUntilTheEngineEndsIt) {
    EXPECT_EQ(player->history().lastFrame(), 1);
    goTo(2);
    const auto pending = player->moment().pending();
    ASSERT_EQ(pending.size(), 1U);
    EXPECT_EQ(player->moment().profile().nameOf(pending[0].request.request), "Recycle");
    EXPECT_THAT(why("bat", 2),
                HasSubstr("Hero asked to Recycle Bat in Tick of frame 2 (hero.toy:4); it is due in Flush of frame 3."));
    EXPECT_THAT(why("bat", 3), HasSubstr("Bat was Pooled in frame 3. Hero asked to Recycle Bat in Tick of frame 2"));
    ASSERT_EQ(player->moment().pending().size(), 1U);
    EXPECT_EQ(player->moment().profile().nameOf(player->moment().pending()[0].request.request), "Free");
}

TEST_F(OwnProfile, AMissingCallIsExplainedByWhatTheTraceSaysAndNoMore) {
    EXPECT_THAT(why("bat", 1), HasSubstr("Bat got no Tick in frame 1: it had not been created.\n"));
    EXPECT_THAT(why("bat", 2), HasSubstr("Bat got no Tick in frame 2: it sleeps while no player is near.\n"));
    EXPECT_THAT(why("bat", 3),
                HasSubstr("Bat got no Tick in frame 3: the run shows no such call, and gives no reason.\n"));
    EXPECT_THAT(why("hero", 4), HasSubstr("Hero got no Tick in frame 4: it was marked before Think began."));

    std::string silent = trace;
    silent.replace(silent.find(R"("object": "bat", "callbacks")"), 15, R"("object": "hero")");
    open(silent);
    EXPECT_THAT(why("bat", 3), HasSubstr("gives no reason"));
    silent = trace;
    silent.replace(silent.find(R"(["update"])"), 10, "[]");
    open(silent);
    EXPECT_THAT(why("bat", 3), HasSubstr("none of its components has Tick"));
}

TEST_F(OwnProfile, BreakpointsTakeItsNames) {
    const auto stopsAt = [&](decltype(Breakpoint::on) on) {
        open(trace);
        player->setBreakpoints({{.on = std::move(on)}});
        player->runToBreakpoint(Direction::Forward);
        player->finishJob();
        const Moment& moment = player->moment();
        return player->hit()
                   ? moment.profile().nameOf(moment.span().phase) + " " + std::to_string(moment.position().frame)
                   : "nowhere";
    };
    EXPECT_EQ(stopsAt(breakOn::Call{"Tick"}), "Think 2");
    EXPECT_EQ(stopsAt(breakOn::Request{"Free"}), "Think 3");
    EXPECT_EQ(stopsAt(breakOn::Transition{"Pooled"}), "Flush 3");
    EXPECT_EQ(stopsAt(breakOn::Change{"Brain.mood"}), "Think 2");
    EXPECT_EQ(stopsAt(breakOn::Call{"update"}), "nowhere");
}

TEST_F(OwnProfile, WithALineTakenOutWhyDrawsNoConclusions) {
    std::string cut = trace;
    const std::size_t line = cut.find(R"({"frame": 2, "phase": "Think", "kind": "values")");
    cut.erase(line, cut.find('\n', line) - line);
    open(cut);
    EXPECT_THAT(why("bat", 3), testing::AllOf(HasSubstr("The trace shows no call of Bat in frame 3."),
                                              testing::Not(HasSubstr("got no"))));
}

const std::string completeProfile =
    R"({"kind": "profile", "complete": true, "phases": ["T"], "requests": [{"name": "Free", "role": "remove"}], "callbacks": [)"
    R"({"name": "Tick", "role": "update", "phase": "T"}, {"name": "Fix", "role": "fixedUpdate", "phase": "T"}, {"name": "Paint", "role": "draw"},)"
    R"({"name": "Timer", "role": "alarm", "phase": "T"}, {"name": "Msg", "role": "event", "phase": "T"}]})"
    "\n";

TEST_F(OwnProfile, TheEnginesReasonIsTheAnswerForEveryKindOfCall) {
    for (const std::string call : {"Tick", "Fix", "Paint", "Timer", "Msg", "Unlisted"}) {
        open(
            completeProfile +
            R"({"seq": 7, "frame": 1, "phase": "T", "kind": "note", "note": "handles", "object": "a", "callbacks": ["update", "fixedUpdate", "draw", "alarm", "event"]}
{"seq": 8, "frame": 2, "phase": "T", "kind": "note", "note": "skipped", "object": "a", "reason": "it sleeps", "call": ")" +
            call + "\"}\n");
        const std::string answers = why("a", 2);
        EXPECT_THAT(answers, HasSubstr("a got no " + call + " in frame 2: it sleeps.\n"));
        EXPECT_EQ(answers.find("no " + call), answers.rfind("no " + call)) << answers;
        EXPECT_THAT(answers, testing::Not(HasSubstr("no fixed step")));
    }
}

TEST_F(OwnProfile, WhatItLeavesUnsaidIsNotInvented) {
    open(completeProfile + R"({"seq": 0, "frame": 1, "phase": "T", "kind": "call", "call": "Tick", "object": "a"}
{"frame": 1, "phase": "T", "kind": "note", "note": "alarm", "object": "a", "slot": 0, "frames": 3}
{"seq": 1, "frame": 2, "phase": "T", "kind": "call", "call": "Tick", "object": "a"}
{"frame": 2, "phase": "T", "kind": "note", "note": "alarm", "object": "a", "slot": 0, "frames": 2}
{"seq": 2, "frame": 2, "phase": "T", "kind": "request", "request": "Free", "object": "b", "by": 1, "due": {"frame": 4, "phase": "T"}}
{"seq": 3, "frame": 3, "phase": "T", "kind": "transition", "transition": "disabled", "object": "a"}
)");
    EXPECT_THAT(why("a", 2), testing::AllOf(HasSubstr("has 2 frames to go"), testing::Not(HasSubstr("destroyed"))));
    EXPECT_THAT(why("b", 2), testing::Not(HasSubstr("had not been created")));
    EXPECT_THAT(why("b", 1), testing::StartsWith("The trace first mentions b in frame 2."));
    EXPECT_THAT(why("b", 3), HasSubstr("a asked to remove b in Tick of frame 2; it is due in T of frame 4."));
    EXPECT_THAT(why("a", 3), HasSubstr("it has been so since frame 3. The trace does not say who asked for that."));
}

TEST_F(OwnProfile, ARequestThatHasHadItsEffectWaitsNoLonger) {
    open(R"({"seq": 0, "frame": 1, "kind": "request", "request": "spawn", "object": "a", "due": {"frame": 2}}
{"seq": 1, "frame": 1, "kind": "request", "request": "disable", "object": "b", "due": {"frame": 2}}
{"seq": 2, "frame": 1, "kind": "request", "request": "disable", "object": "c", "due": {"frame": 2}}
{"frame": 2, "kind": "transition", "transition": "created", "object": "a"}
{"frame": 2, "kind": "transition", "transition": "disabled", "object": "b"}
{"frame": 2, "kind": "note", "note": "requestEnded", "object": "c", "of": 2, "outcome": "dropped"}
{"frame": 3, "kind": "transition", "transition": "disabled", "object": "c"}
)");
    goTo(1);
    EXPECT_EQ(player->moment().pending().size(), 3U);
    goTo(2);
    EXPECT_THAT(player->moment().pending(), testing::IsEmpty());
    EXPECT_THAT(why("c", 3), HasSubstr("The trace does not say who asked"));
}

TEST_F(OwnProfile, AnIdThatIsUsedAgainMeansTheObjectOfThatMoment) {
    open(R"({"frame": 1, "kind": "transition", "transition": "created", "object": "e"}
{"frame": 2, "kind": "call", "call": "Tick", "object": "e"}
{"frame": 3, "kind": "transition", "transition": "destroyed", "object": "e"}
{"frame": 5, "kind": "transition", "transition": "created", "object": "e"}
)");
    EXPECT_THAT(why("e", 5), HasSubstr("e was created in frame 5."));
    EXPECT_THAT(why("e", 4), HasSubstr("e was destroyed in frame 3."));
    EXPECT_EQ(why("e", 2), "e was created in frame 1.\ne got Tick in frame 2.\n");
}

TEST_F(OwnProfile, NothingIsConcludedFromTheCallsThatACutTookAway) {
    const std::string begun =
        completeProfile + R"({"frame": 1, "phase": "T", "kind": "call", "call": "Tick", "object": "b"}
{"frame": 1, "phase": "T", "kind": "frame"}
{"frame": 2, "phase": "T", "kind": "call", "call": "Tick", "object": "a"}
)";
    for (const std::string end : {"", R"({"frame": 2, "pha)", R"({"frame": 2, "kind": "frame", "cutShort": true})"}) {
        open(begun + end);
        EXPECT_THAT(why("b", 2), testing::AllOf(HasSubstr("cut short in frame 2"), testing::Not(HasSubstr("got no"))));
    }
    EXPECT_THAT(readTrace(std::make_unique<std::istringstream>(begun), "t")->warnings.at(0).message,
                HasSubstr("middle of frame 2"));
    open(begun + R"({"frame": 2, "kind": "frame"})");
    EXPECT_THAT(why("b", 2), HasSubstr("b got no Tick"));
}

TEST_F(OwnProfile, ItIsKnownForATraceUnderAnyNameAndAsPeopleSaveIt) {
    TempFolder folder;
    std::string wide = "\xFF\xFE";
    for (const char letter : trace) {
        wide += {letter, '\0'};
    }
    for (const std::string& text : {trace, "\xEF\xBB\xBF" + trace, "Toy 1.0 starting\r\n" + trace, wide}) {
        const auto file = folder.write("game.log", text);
        EXPECT_TRUE(isTraceFile(file));
        EXPECT_EQ(loadTrace(file)->player->history().profile().engine, "Toy");
    }
    EXPECT_FALSE(isTraceFile(sourceFolder() / "resources/examples/turret.json"));
}

} // namespace
} // namespace fw::test
