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
