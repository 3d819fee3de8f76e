#include "core/debug/history/value_track.h"
#include "core/debug/why/why.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/core/debug/meddling_scene.h"
#include "tests/core/debug/moment_dump.h"
#include "tests/support/answers.h"

namespace fw::test {
namespace {

class SceneChanges : public testing::Test {
protected:
    /// The gate leads to the second scene in frame 3. Both scenes have a `hero`.
    static RunSetup twoLevels(FrameNumber frames, const std::string& more = {}) {
        const std::string music = probed("music", "`persistent`: true") + probed("drum", "`parent`: `music`");
        const Scene one =
            jsonScene(withLua("hero", "function update(self) self.n = world.frame() end", "`name`: `Knight`") + music +
                      ruled("gate", inFrame(3, "loadScene", "", "`scene`: `two.json`")) + more);
        const std::string two =
            sceneJson(withLua("hero", "function update(self) self.n = -world.frame() end", "`name`: `Diver`") + music,
                      "`settings`: {`flat`: true}");
        return projectRun(one, {{"two.json", two}, {"three.json", sceneJson("")}}, frames);
    }

    static std::string answersAbout(const Player& player, Serial object) {
        std::string text;
        for (const Answer& answer : explain(player.moment(), object)) {
            text += plainTextOf(answer) + '\n';
        }
        return text;
    }

    static std::string answersAbout(const Player& player, std::string_view id) {
        return answersAbout(player, player.moment().find(id));
    }

    static std::string heroName(const Player& player) {
        return player.moment().info(player.moment().find("hero")).name;
    }
};

TEST_F(SceneChanges, AnIdAndTheSettingsAreThoseOfTheMomentAlsoAfterEviction) {
    for (const std::size_t budget : {History::defaultBudgetBytes, std::size_t{1}}) {
        const auto player = playThrough(twoLevels(8), budget);
        for (const FrameNumber frame : {8, 3, 4, 0, 6}) {
            player->seekFrame(frame);
            player->finishJob();
            EXPECT_EQ(heroName(*player), frame <= 3 ? "Knight" : "Diver") << frame;
            EXPECT_EQ(player->moment().scene()->settings.flat, frame > 3) << frame;
            EXPECT_EQ(player->moment().info(player->moment().find("music")).scenePath(), "one.json");
        }
    }
}

TEST_F(SceneChanges, TheOldSceneHoldsUntilItsLastCall) {
    const auto player = playThrough(twoLevels(3, probed("crate")));
    player->step(Step::Call);
    EXPECT_EQ(player->history().callName(player->moment().nextCall().value()), "destroy");
    EXPECT_EQ(player->moment().scene()->pathInProject, "one.json");
    EXPECT_EQ(heroName(*player), "Knight");
    player->step(Step::Phase);
    EXPECT_EQ(player->moment().scene()->pathInProject, "two.json");
    EXPECT_EQ(heroName(*player), "Diver");
}

TEST_F(SceneChanges, ABranchBeforeTheChangeForgetsTheLaterScene) {
    const auto player = playThrough(twoLevels(6));
    player->seekFrame(1);
    player->queue(Action{.kind = ActionKind::Remove, .target = "gate"});
    player->finishJob();
    for (int frames = 0; frames < 5; ++frames) {
        player->step(Step::Frame);
    }
    EXPECT_EQ(heroName(*player), "Knight");
    EXPECT_EQ(player->history().scenes().size(), 1U);
}

TEST_F(SceneChanges, ABreakpointAndAPlotFollowAnIdThroughBothScenes) {
    const auto player = playThrough(twoLevels(5));
    ValueTrack track({"hero", ValueAddress::Kind::Field, 0, {"n"}});
    while (track.readMore(player->history())) {
    }
    std::vector<double> numbers;
    for (const ValueSample& sample : track.stretches().front().all()) {
        numbers.insert(numbers.end(), sample.numberCount(), sample.numberCount() > 0 ? sample.number(0) : 0);
    }
    EXPECT_THAT(numbers, testing::ElementsAre(1, 2, 3, -4, -5));

    player->setBreakpoints({{breakOn::Change{"n"}, Breakpoint::Scope::Object, "hero"}});
    for (const FrameNumber frame : {5, 4, 3, 2}) {
        player->runToBreakpoint(Direction::Backward);
        player->finishJob();
        ASSERT_TRUE(player->hit());
        EXPECT_EQ(player->position().frame, frame);
    }
}

TEST_F(SceneChanges, WhyTellsWhoGoesWhoStaysAndWhoAsked) {
    const std::string asked = "gate asked to load the scene two.json in update of frame 3 (rule 0)";
    const auto player = playThrough(twoLevels(3));
    const Serial knight = player->moment().find("hero");
    EXPECT_THAT(answersAbout(*player, "hero"),
                testing::HasSubstr("Knight will be destroyed as the scene changes in spawn of frame 4. " + asked));
    EXPECT_THAT(answersAbout(*player, "drum"), testing::HasSubstr("drum will stay with its persistent ancestor music"));

    player->step(Step::Frame);
    player->step(Step::Frame);
    EXPECT_THAT(answersAbout(*player, knight), testing::StartsWith("Knight was destroyed in frame 4. " + asked));
    EXPECT_THAT(answersAbout(*player, "hero"), testing::HasSubstr("It came with the scene two.json. " + asked));
    EXPECT_THAT(answersAbout(*player, "music"),
                testing::HasSubstr("music outlasted the change to the scene two.json in frame 4: it is persistent. " +
                                   asked + ". That scene's own \"music\" was not created"));

    const auto evicted = playThrough(twoLevels(9), 1);
    ASSERT_GT(evicted->history().firstFrame(), 4);
    EXPECT_THAT(answersAbout(*evicted, "hero"), testing::HasSubstr(asked));
    EXPECT_THAT(answersAbout(*evicted, "drum"), testing::HasSubstr("its ancestor music is persistent. " + asked));
}

TEST_F(SceneChanges, WhyTellsOfASpawnThatTheChangeDrops) {
    RunSetup setup = twoLevels(3, ruled("chest", inFrame(3, "spawn", "", "`prefab`: `Coin`")));
    setup.scene.prefabs = jsonScene("", "`prefabs`: {`Coin`: [" + probed("coin") + "]}").prefabs;
    const auto player = playThrough(setup);
    EXPECT_THAT(answersAbout(*player, "Coin#1"), testing::HasSubstr("will be dropped as the scene changes"));
    player->step(Step::Frame);
    EXPECT_THAT(answersAbout(*player, "Coin#1"), testing::ContainsRegex("never created.*gate asked to load the scene"));
}

TEST_F(SceneChanges, WhyTellsOfARequestThatWasOverriddenOrFailed) {
    const auto player =
        playThrough(twoLevels(3, ruled("trap", inFrame(3, "loadScene", "", "`scene`: `three.json`")) +
                                     withLua("lost", "function update() world.loadScene('four.json') end")));
    EXPECT_THAT(answersAbout(*player, "gate"),
                testing::AllOf(testing::HasSubstr("but that was overridden"),
                               testing::HasSubstr("trap asked to load the scene three.json")));
    EXPECT_THAT(answersAbout(*player, "lost"), testing::ContainsRegex("An error in frame 1: .*four.json"));
    ASSERT_EQ(player->moment().pending().size(), 1U);
    EXPECT_EQ(player->moment().pending().front().request.scene, "three.json");
}

TEST_F(SceneChanges, EveryFrameOfARandomRunEndsTheSameAfterEviction) {
    constexpr FrameNumber frames = 12;
    int compared = 0;
    const auto stateIn = [](const Player& player) { // The last step reaches back into a frame that may be dropped.
        auto lines = dumpOf(player.moment(), Past::Any);
        std::erase_if(lines,
                      [](const std::string& it) { return it.starts_with("record ") || it.starts_with("changed "); });
        return lines;
    };
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const auto whole = playThrough(meddlingProject(seed, frames));
        const auto tight = playThrough(meddlingProject(seed, frames), whole->history().bytes() / 4);
        ASSERT_GT(tight->history().firstFrame(), 0);
        for (FrameNumber frame = frames; frame > 0; --frame) {
            whole->seekFrame(frame);
            tight->seekFrame(frame);
            tight->finishJob();
            ASSERT_EQ(firstDifference(stateIn(*whole), stateIn(*tight)), "") << "seed " << seed << ", frame " << frame;
            compared += whole->history().sceneAt(whole->position())->request ? 1 : 0;
        }
    }
    EXPECT_GT(compared, frames);
}

} // namespace
} // namespace fw::test
