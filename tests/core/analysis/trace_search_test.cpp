#include "core/debug/analysis/trace_search.h"
#include "core/local/local_source.h"
#include "serialization/trace/trace_reader.h"
#include "tests/core/analysis/bug_cases.h"

#include <sstream>

namespace fw::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Analysis analysisOfHistory(const History& history, FrameNumber lastFrame = 1'000'000) {
    Analysis analysis;
    SearchProgress progress;
    for (Job search = searchTrace(history, lastFrame, progress, analysis); search.advance();) {
    }
    return analysis;
}

/// Writes the trace of an engine that shares no name with ours. It has been idle for three frames. Write ` for ".
class TraceSearch : public testing::Test {
protected:
    TraceSearch() {
        text_ = "{`kind`:`profile`,`complete`:true,`phases`:[`hits`,`think`,{`name`:`solve`,`role`:`physics`}],"
                "`callbacks`:[{`name`:`tick`,`role`:`update`},{`name`:`wake`,`role`:`init`},{`name`:`farewell`,`role`:`"
                "destroy`}],"
                "`requests`:[{`name`:`drop`,`role`:`remove`,`text`:`drop {object}`},{`name`:`make`,`role`:`spawn`},"
                "{`name`:`put`,`role`:`setParent`},{`name`:`park`,`role`:`disable`},{`name`:`unpark`,`role`:`enable`}],"
                "`transitions`:[{`name`:`parked`,`role`:`disabled`}],"
                "`rules`:{`markedIsStillCalled`:`a thing ticks until it is gone`}}\n";
        for (const std::string id : {"game", "orc", "hero", "left", "right"}) {
            record("transition", id, "`transition`:`created`");
            line("values", id, "`component`:0,`initial`:true,`allFields`:{`n`:0,`flag`:false,`velocity`:[0,0]}");
        }
        for (int frame = 0; frame < 3; ++frame) {
            nextFrame();
            for (const std::string id : {"orc", "hero", "left"}) {
                call(id, "tick");
            }
        }
        nextFrame();
    }

    void nextFrame() { ++frame_; }
    void line(const std::string& kind, const std::string& object, const std::string& more) {
        text_ += "{`frame`:" + std::to_string(frame_) + ",`phase`:`" + phase + "`,`kind`:`" + kind + "`,`object`:`" +
                 object + "`," + more + "}\n";
    }
    std::string record(const std::string& kind, const std::string& object, const std::string& more) {
        line(kind, object, "`seq`:" + std::to_string(seq_) + "," + more);
        return std::to_string(seq_++);
    }
    std::string call(const std::string& object, const std::string& name, const std::string& more = {}) {
        return record("call", object,
                      "`call`:`" + name + "`,`source`:`" + name + ".toy:1`" + (more.empty() ? "" : "," + more));
    }
    std::string ask(const std::string& by, const std::string& request, const std::string& object) {
        return record("request", object, "`request`:`" + request + "`,`by`:" + by);
    }
    void change(const std::string& by, const std::string& request, const std::string& object,
                const std::string& transition) {
        record("transition", object, "`transition`:`" + transition + "`,`cause`:" + ask(by, request, object));
    }
    void write(const std::string& by, const std::string& object, const std::string& field, bool relative = true) {
        line("values", object,
             "`component`:0,`fields`:{" + field + "},`by`:" + by + ",`relative`:" + (relative ? "true" : "false"));
    }

    Analysis analysis(FrameNumber lastFrame = 1'000'000) {
        std::string text = text_;
        std::ranges::replace(text, '`', '"');
        const auto trace = readTrace(std::make_unique<std::istringstream>(text), "toy.jsonl");
        EXPECT_THAT(trace->warnings, IsEmpty());
        return analysisOfHistory(trace->player->history(), lastFrame);
    }
    /// The findings, and then the notes.
    std::vector<std::string> heads() {
        const Analysis found = analysis();
        std::vector<std::string> all = headsOf(found.findings);
        for (const std::string& head : headsOf(found.notes)) {
            all.push_back("note " + head);
        }
        return all;
    }

    std::string phase = "think";

private:
    std::string text_;
    int frame_ = 0;
    int seq_ = 0;
};

TEST_F(TraceSearch, FindsAScoreThatANestedHandlerGivesTwice) {
    const std::string sweep = call("hero", "explode");
    for (int time = 1; time <= 2; ++time) {
        const std::string dying = call("orc", "die", "`inside`:" + sweep);
        write(call("game", "on_died", "`event`:`died`,`inside`:" + dying), "game", "`n`:" + std::to_string(time * 10));
        time == 1 ? change(dying, "drop", "orc", "marked") : void(ask(dying, "drop", "orc"));
    }
    const Analysis found = analysis();
    ASSERT_THAT(headsOf(found.findings), ElementsAre("done-twice orc game"));
    EXPECT_EQ(found.findings[0].message, "In frame 4, orc's die asks to drop orc, as it has done just before. The rest "
                                         "is done twice too: it changes game's \"n\" from 10 to 20.");
    EXPECT_EQ(found.findings[0].sources.front().text(), "on_died.toy:1");
    EXPECT_EQ(found.findings[0].moment, (Position{4, 0, 0}));
    EXPECT_THAT(found.findings[0].cure, testing::Not(HasSubstr("isMarked")));
    EXPECT_THAT(analysis(3).findings, IsEmpty());
}

TEST_F(TraceSearch, FindsItInTheCallersOfAFunctionThatOnlyRemoves) {
    for (const std::string shot : {"left", "right"}) {
        const std::string hit = call(shot, "on_hit", "`other`:`orc`");
        ask(call("orc", "die", "`inside`:" + hit), "drop", "orc");
        write(hit, "game", shot == "left" ? "`n`:1" : "`n`:2");
    }
    EXPECT_THAT(heads(), ElementsAre("done-twice orc right game"));
}

TEST_F(TraceSearch, ASecondRemovalIsHarmlessIfNothingAddsUp) {
    for (const std::string shot : {"left", "right"}) {
        const std::string hit = call(shot, "on_hit", "`other`:`orc`");
        write(hit, "orc", shot == "left" ? "`n`:-1" : "`n`:-2");
        write(hit, "game", "`n`:" + std::to_string(shot.size()), false);
        shot == "left" ? change(hit, "drop", "orc", "marked") : void(ask(hit, "drop", "orc"));
    }
    EXPECT_THAT(heads(), IsEmpty());
}

TEST_F(TraceSearch, AnObjectMayBeMovedAmongItsSiblingsTwiceButNotPickedUpTwice) {
    auto put = [&, count = 0](const std::string& parent) mutable {
        const std::string by = call("game", "on_click");
        record("request", "orc", "`request`:`put`,`parent`:`" + parent + "`,`by`:" + by);
        record("transition", "orc", "`transition`:`reparented`,`parent`:`" + parent + "`");
        write(by, "game", "`n`:" + std::to_string(++count));
    };
    record("transition", "orc", "`transition`:`reparented`,`parent`:`left`");
    put("left");
    put("left");
    EXPECT_THAT(heads(), IsEmpty());
    put("hero");
    put("hero");
    EXPECT_THAT(heads(), ElementsAre("done-twice orc game"));
}

TEST_F(TraceSearch, SparksOfTwoShotsAreOnlyANote) {
    for (const std::string shot : {"left", "right"}) {
        const std::string hit = call(shot, "on_hit", "`other`:`orc`");
        ask(hit, "make", shot == "left" ? "spark#1" : "spark#2");
        ask(hit, "drop", "orc");
    }
    EXPECT_THAT(heads(), ElementsAre("note done-twice orc right"));
}

TEST_F(TraceSearch, FindsAHandlerThatIsSubscribedTwiceButNotOneThatGetsTwoEvents) {
    const std::string tick = call("hero", "tick");
    auto delivery = [&, count = 0](const std::string& emit) mutable {
        write(call("game", "on_coin", "`event`:`coin`,`inside`:" + tick + ",`cause`:" + emit), "game",
              "`n`:" + std::to_string(++count));
    };
    delivery(ask(tick, "emit", "hero"));
    const std::string emit = ask(tick, "emit", "hero");
    delivery(emit);
    EXPECT_THAT(heads(), IsEmpty());
    delivery(emit);
    EXPECT_THAT(heads(), ElementsAre("done-twice game"));
}

TEST_F(TraceSearch, FindsAMarkedObjectThatStillStrikes) {
    record("transition", "orc", "`transition`:`reparented`,`parent`:`hero`");
    change(call("hero", "tick"), "drop", "orc", "marked");
    write(call("hero", "hurt", "`inside`:" + call("orc", "tick")), "hero", "`n`:-5");
    const Analysis found = analysis();
    ASSERT_THAT(headsOf(found.findings), ElementsAre("done-while-marked orc hero"));
    EXPECT_EQ(found.findings[0].message,
              "In frame 4, orc is marked, since hero's tick asks to drop orc. Then orc's tick still changes hero's "
              "\"n\" from 0 to -5: a thing ticks until it is gone.");
}

TEST_F(TraceSearch, AMarkedObjectMayDoWhatItDoesInEveryFrame) {
    write(call("orc", "tick"), "game", "`n`:1");
    nextFrame();
    change(call("hero", "tick"), "drop", "orc", "marked");
    const std::string last = call("orc", "tick");
    write(last, "game", "`n`:2");
    write(last, "orc", "`n`:7");
    EXPECT_THAT(heads(), IsEmpty());
}

TEST_F(TraceSearch, WhatBelongsToAnObjectsEndIsNoBug) {
    phase = "hits";
    const std::string hit = call("left", "on_hit", "`other`:`orc`");
    change(hit, "drop", "orc", "marked");
    write(call("orc", "drop_loot", "`inside`:" + hit), "game", "`n`:1");
    write(call("orc", "on_hit", "`other`:`left`"), "left", "`n`:1");
    phase = "think";
    write(call("orc", "farewell"), "hero", "`n`:1");
    write(call("orc", "on_leaving", "`event`:`leaving`,`other`:`right`"), "right", "`n`:1");
    record("transition", "orc", "`transition`:`destroyed`");
    EXPECT_THAT(heads(), IsEmpty());
}

TEST_F(TraceSearch, FindsATimerThatOutlivesItsObjectUnlessItsEndHasSetIt) {
    const std::string fuse = ask(call("orc", "tick"), "wait", "orc");
    nextFrame();
    const std::string dying = call("orc", "tick");
    const std::string respawn = ask(dying, "wait", "orc");
    change(dying, "drop", "orc", "destroyed");
    nextFrame();
    write(call("orc", "respawn", "`cause`:" + respawn), "game", "`n`:1");
    EXPECT_THAT(heads(), IsEmpty());
    write(call("orc", "blow", "`cause`:" + fuse), "hero", "`n`:-1");
    EXPECT_THAT(heads(), ElementsAre("outlived-object orc hero"));
}

TEST_F(TraceSearch, ADisabledObjectMayBeCalledOrWakeUpButItsCoroutineIsFound) {
    const std::string wait = ask(call("orc", "tick"), "wait", "orc");
    change(call("hero", "tick"), "park", "orc", "parked");
    line("note", "orc", "`note`:`ownFlag`,`enabled`:false");
    nextFrame();
    write(call("orc", "reset", "`inside`:" + call("hero", "tick")), "game", "`n`:1");
    const std::string waking = call("orc", "on_wave", "`event`:`wave`");
    write(waking, "game", "`n`:2");
    ask(waking, "unpark", "orc");
    EXPECT_THAT(heads(), IsEmpty());
    write(call("orc", "wake", "`cause`:" + wait), "hero", "`n`:-1");
    EXPECT_THAT(heads(), ElementsAre("done-while-marked orc hero"));
}

TEST_F(TraceSearch, FindsAKnockbackThatTheWalkUndoes) {
    write(call("orc", "on_hit", "`other`:`hero`"), "hero", "`velocity`:[-20,0]", false);
    write(call("hero", "tick"), "hero", "`velocity`:[0,0]", false);
    const Analysis found = analysis();
    ASSERT_THAT(headsOf(found.findings), ElementsAre("lost-write hero orc"));
    EXPECT_THAT(found.findings[0].message, HasSubstr("Then hero's tick sets it to"));
}

TEST_F(TraceSearch, AWriteThatMayHaveReadTheValueIsANoteIfItUndoesAMove) {
    const auto moveBy = [&](const std::string& by, const std::string& x) {
        line("values", "hero", "`values`:{`position`:[" + x + ",0]},`by`:" + by);
    };
    line("object", "hero", "`values`:{`position`:[0,0]}");
    write(call("orc", "on_hit"), "game", "`n`:1");
    moveBy(call("orc", "on_hit"), "5");
    moveBy(call("hero", "tick"), "6");
    EXPECT_THAT(heads(), IsEmpty());
    moveBy(call("orc", "on_hit"), "9");
    moveBy(call("hero", "tick"), "6");
    EXPECT_THAT(heads(), ElementsAre("note lost-write hero orc"));
}

TEST_F(TraceSearch, WritesThatAddUpOrKeepToTheirOwnAxisAreNoBug) {
    write(call("orc", "on_hit"), "hero", "`n`:-5");
    write(call("left", "on_hit"), "hero", "`velocity`:[0,9]", false);
    const std::string tick = call("hero", "tick");
    write(tick, "hero", "`n`:0");
    write(tick, "hero", "`velocity`:[3,9]", false);
    EXPECT_THAT(heads(), IsEmpty());
}

TEST_F(TraceSearch, TheEngineIsNeverBlamedAndMayHaveUsedAValue) {
    line("values", "hero", "`component`:0,`fields`:{`n`:4},`byEngine`:`physics`");
    write(call("orc", "on_hit"), "hero", "`velocity`:[-20,0]", false);
    phase = "solve";
    line("phase", "", "`idle`:[]");
    phase = "think";
    write(call("hero", "tick"), "hero", "`n`:0,`velocity`:[0,0]", false);
    line("values", "hero", "`component`:0,`fields`:{`n`:4},`byEngine`:`physics`,`relative`:false");
    EXPECT_THAT(heads(), IsEmpty());
}

TEST_F(TraceSearch, ADefaultMayBeOverriddenAndAFlagMayHaveBeenSeen) {
    write(call("right", "on_key"), "game", "`flag`:true", false);
    write(call("hero", "tick"), "hero", "`n`:1", false);
    write(call("orc", "on_hit"), "hero", "`n`:2", false);
    write(call("left", "tick"), "game", "`flag`:false", false);
    EXPECT_THAT(heads(), IsEmpty());
}

TEST_F(TraceSearch, OnlyTheErrorsOfTheGameItselfAreFindings) {
    record("warning", "orc", "`message`:`slow`");
    record("error", "hero", "`message`:`null`,`code`:`stale-handle`,`source`:`a.toy:9`,`by`:" + call("hero", "tick"));
    record("error", "", "`message`:`no sound card`");
    EXPECT_THAT(heads(), ElementsAre("stale-handle hero", "note warning orc", "note error"));
    EXPECT_EQ(analysis().findings.at(0).cure, "");
    EXPECT_THAT(analysis().notSearched,
                testing::IsSupersetOf({HasSubstr("need not repeat"), HasSubstr("\"relative\"")}));
}

TEST(TraceSearchOfOurRuns, FindsNothingInACorrectSceneAndSomeOfTheBugs) {
    const auto findingsOf = [](const RunSetup& setup) {
        const auto player = std::move(*Player::start(localSource(setup, debugRegistry())));
        player->seekFrame(setup.lastFrame);
        player->finishJob();
        return headsOf(analysisOfHistory(player->history()).findings);
    };
    for (const std::string& name : bugCaseNames()) {
        EXPECT_THAT(findingsOf(loadBugCase(name).fixed), IsEmpty()) << name;
    }
    for (const std::string name : {"double-score", "pickup-every-frame", "dead-enemy-strikes"}) {
        const BugCase it = loadBugCase(name);
        EXPECT_THAT(findingsOf(it.bug.value()), ElementsAre(testing::StartsWith(it.code))) << name;
    }
}

} // namespace
} // namespace fw::test
