// What the adapters of other engines say beyond our own world: writers, suspended callbacks and open waits.

#include "core/debug/why/value_lookup.h"
#include "core/debug/why/why.h"
#include "core/debug/why/write_text.h"
#include "serialization/trace/trace_reader.h"
#include "tests/support/answers.h"

#include <gmock/gmock.h>
#include <sstream>

namespace fw::test {
namespace {

using testing::HasSubstr;

class AdapterLines : public testing::Test {
protected:
    /// Begins with `cat` and `dog`, which are alive and have a `tick`.
    AdapterLines() {
        text_ = R"({"kind":"profile","complete":true,"phases":["load","pass"],)"
                R"("callbacks":[{"name":"tick","role":"update","phase":"pass"}],)"
                R"("requests":[{"name":"rest","text":"let {object} rest {value}"},{"name":"free","role":"remove"}],)"
                R"("transitions":[{"name":"attached","role":"enabled"},{"name":"detached","role":"disabled"}],)"
                R"("reasons":[{"name":"off","text":"it rests"}],)"
                R"("rules":{"resumedWaits":"that counts from the next pass","disabledAtOnce":"it acts at once",)"
                R"("markedIsStillCalled":"it runs until it is freed"}})"
                "\n";
        for (const std::string object : {"cat", "dog"}) {
            add("object", object, R"("values":{"position":[0,0]},"components":[{"type":"Script"}])");
            add("transition", object, R"("transition":"created")");
            add("note", object, R"("note":"handles","callbacks":["update"])");
            add("values", object, R"("component":0,"initial":true,"allFields":{"hp":9})");
        }
        nextFrame();
    }

    /// Gives the line's `seq`, as text.
    std::string add(const std::string& kind, const std::string& object, const std::string& rest) {
        text_ += R"({"seq":)" + std::to_string(seq_) + R"(,"frame":)" + std::to_string(frame_) + R"(,"phase":")" +
                 (frame_ == 0 ? "load" : "pass") + R"(","kind":")" + kind + R"(","object":")" + object + "\"," + rest +
                 "}\n";
        return std::to_string(seq_++);
    }
    std::string tick(const std::string& object) { return add("call", object, R"("call":"tick","source":"pet.gd:3")"); }
    void nextFrame() {
        add("frame", "", R"("seconds":0.01)");
        ++frame_;
    }

    Player& open(FrameNumber frame) {
        auto trace = readTrace(std::make_unique<std::istringstream>(text_), "t.jsonl");
        EXPECT_THAT(trace->warnings, testing::IsEmpty());
        player_ = std::move(trace->player);
        player_->seekFrame(frame);
        return *player_;
    }

    std::string why(std::string_view id, FrameNumber frame) {
        const Moment& moment = open(frame).moment();
        std::string whole;
        for (const Answer& answer : explain(moment, moment.find(id))) {
            whole += plainTextOf(answer) + "\n";
        }
        return whole;
    }

    std::vector<std::string> writesOfDog(const std::string& name) {
        Player& player = open(1);
        const ValueAddress value = *valueCalled(name, player.moment(), player.moment().find("dog"));
        player.askWrites(value);
        player.finishJob();
        std::vector<std::string> lines;
        for (const ValueWrite& write : player.writes().value().writes.value().writes) {
            const WriteText text = writeText(player.history(), value, write);
            lines.push_back(text.change + "|" + text.writer + "|" + text.when + "|" + text.source);
        }
        return lines;
    }

private:
    std::string text_;
    int seq_ = 0;
    int frame_ = 0;
    std::unique_ptr<Player> player_;
};

TEST_F(AdapterLines, WritesWithNoRecordBetweenThemKeepTheirOwnWriters) {
    const std::string outer = tick("cat");
    const std::string inner = add("call", "dog", R"("call":"hurt","inside":)" + outer);
    int value = 0;
    for (const std::string& writer : {R"("source":"dog.gd:5","by":)" + inner, R"("source":"cat.gd:7","by":)" + outer,
                                      std::string(R"("byEngine":"physics")")}) {
        const std::string number = std::to_string(++value);
        add("values", "dog", writer + R"(,"values":{"position":[)" + number + ",0]}");
        add("values", "dog", writer + R"(,"component":0,"fields":{"hp":)" + number + "}");
    }
    nextFrame();
    EXPECT_THAT(writesOfDog("position.x"), testing::ElementsAre("2 → 3|physics (no script)|frame 1|",
                                                                "1 → 2|cat's Script [0]|tick of frame 1|cat.gd:7",
                                                                "0 → 1|dog's Script [0]|hurt of frame 1|dog.gd:5"));
    EXPECT_EQ(writesOfDog("hp").at(1), writesOfDog("position.x").at(1));
    EXPECT_THAT(why("dog", 1), HasSubstr("to (3, 0, 0). Physics did that, not a script."));
    EXPECT_THAT(why("cat", 1), HasSubstr("changed from 1 to 2 during tick of cat (cat.gd:7)."));
    EXPECT_THAT(why("dog", 1), HasSubstr("It ran inside tick of cat."));
}

TEST_F(AdapterLines, ASuspendedCallbackIsExplainedUntilThePassAfterItResumes) {
    const auto rest = [&](const std::string& note, const std::string& value) {
        const std::string cause = add(
            "request", "dog", R"("request":"rest","source":"cat.gd:8","value":)" + value + R"(,"by":)" + tick("cat"));
        add("note", "dog", R"("call":"tick","reason":"off","note":")" + note + R"(","cause":)" + cause);
        nextFrame();
    };
    rest("suspended", "true");
    tick("cat");
    nextFrame();
    rest("resumed", "false");
    tick("dog");
    nextFrame();
    const std::string asked = "it rests. cat asked to let dog rest true in tick of frame 1 (cat.gd:8).";
    EXPECT_THAT(why("dog", 1),
                HasSubstr("got no tick in frame 1: " + asked + " That was before its turn, and it acts at once."));
    EXPECT_THAT(why("dog", 2), HasSubstr("got no tick in frame 2: " + asked + "\n"));
    EXPECT_THAT(why("dog", 3),
                HasSubstr("rest false in tick of frame 3 (cat.gd:8), but that counts from the next pass."));
    EXPECT_THAT(why("dog", 4), testing::Not(HasSubstr("rests")));
}

TEST_F(AdapterLines, AnObjectThatIsDescribedAgainKeepsTheHistoryOfItsValues) {
    const auto describe = [&](const std::string& visible) {
        add("object", "dog",
            R"("components":[{"type":"Script"},{"type":"Node","values":{"visible":)" + visible + "}}]");
    };
    describe("true");
    add("values", "dog", R"("component":1,"values":{"visible":false},"by":)" + tick("cat"));
    nextFrame();
    describe("false");
    nextFrame();
    EXPECT_THAT(writesOfDog("visible"), testing::ElementsAre(testing::StartsWith("true → false|cat")));
}

TEST_F(AdapterLines, StatesHaveTheProfilesNames) {
    const std::string cause = add("request", "dog", R"("request":"drop","by":)" + tick("cat"));
    add("transition", "dog", R"("transition":"detached","cause":)" + cause);
    add("note", "dog", R"("note":"ownFlag","enabled":false,"cause":)" + cause);
    nextFrame();
    EXPECT_THAT(why("dog", 1), HasSubstr("dog is detached in frame 1."));
    EXPECT_THAT(why("dog", 1),
                HasSubstr("got no tick in frame 1: it was detached before its turn. cat asked to drop dog"));
}

TEST_F(AdapterLines, WhatTheEngineRemovesIsStillCalledIfItsRulesSaySo) {
    const std::string cause = add("request", "dog", R"("request":"free","byEngine":"an animation")");
    add("transition", "dog", R"("transition":"marked","cause":)" + cause);
    nextFrame();
    tick("dog");
    nextFrame();
    EXPECT_THAT(why("dog", 2), HasSubstr("An animation, not a script, asked to remove it in frame 1."));
    EXPECT_THAT(why("dog", 2),
                HasSubstr("tick (pet.gd:3) in frame 2, though it was marked for removal: it runs until it is freed."));
}

TEST_F(AdapterLines, ARequestOnWhatIsGoneChangesNothing) {
    add("transition", "dog", R"("transition":"destroyed")");
    add("request", "dog", R"("request":"free","by":)" + tick("cat"));
    nextFrame();
    EXPECT_THAT(why("dog", 1), HasSubstr("That changed nothing: dog was gone already."));
}

TEST_F(AdapterLines, ASpawnThatIsDroppedLaterWasNotGoneYet) {
    const std::string by = R"(,"by":)" + tick("cat");
    const std::string spawn = add("request", "pup", R"("request":"spawn","due":{"frame":1,"phase":"pass"})" + by);
    add("request", "pup", R"("request":"move","position":[1,0])" + by);
    add("note", "pup", R"("note":"requestEnded","outcome":"dropped","of":)" + spawn);
    nextFrame();
    EXPECT_THAT(why("pup", 1), HasSubstr("to move pup to (1, 0, 0) in tick of frame 1; it took effect at once."));
}

TEST_F(AdapterLines, ARequestThatIsCarriedOutLaterAndFailsKeepsItsCallsFrame) {
    const std::string call = tick("cat");
    nextFrame();
    add("note", "dog",
        R"("note":"requestEnded","outcome":"dropped","of":)" +
            add("request", "dog", R"("request":"adopt","by":)" + call));
    nextFrame();
    EXPECT_THAT(why("dog", 2), HasSubstr("cat asked to adopt dog in tick of frame 1. That came to nothing.\n"));
}

TEST_F(AdapterLines, ARequestMayWaitForAnEventAndNotForAFrame) {
    const std::string wait =
        add("request", "dog", R"("request":"wake","due":{"until":"the bell rings"},"by":)" + tick("dog"));
    nextFrame();
    tick("dog");
    nextFrame();
    add("note", "dog", R"("note":"requestEnded","outcome":"dropped","of":)" + wait);
    nextFrame();
    EXPECT_THAT(why("dog", 2), HasSubstr("it is due once the bell rings."));
    EXPECT_EQ(open(2).moment().pending().size(), 1U);
    EXPECT_THAT(why("dog", 3), HasSubstr("in tick of frame 1. That came to nothing."));
    EXPECT_THAT(open(3).moment().pending(), testing::IsEmpty());
}

TEST(RestatedGame, WhyDoesNotDateItToTheFirstFrame) {
    const auto trace = readTrace(std::make_unique<std::istringstream>(R"({"kind":"profile","complete":true}
        {"frame":31,"phase":"load","kind":"scene"}
        {"frame":31,"phase":"load","kind":"phase"}
        {"frame":31,"phase":"load","kind":"transition","transition":"created","object":"cat","selfEnabled":false}
        {"frame":31,"phase":"load","kind":"transition","transition":"created","object":"dog"}
        {"frame":31,"phase":"load","kind":"transition","transition":"destroyed","object":"dog"})"),
                                 "t.jsonl");
    trace->player->seekFrame(31);
    const Moment& moment = trace->player->moment();
    EXPECT_EQ(plainTextOf(explain(moment, moment.find("cat")).front()),
              "cat is disabled in frame 31. The run does not say who asked for that.");
    EXPECT_THAT(plainTextOf(explain(moment, moment.find("dog")).front()),
                HasSubstr("destroyed in a frame before the trace begins."));
}

} // namespace
} // namespace fw::test
