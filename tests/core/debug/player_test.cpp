#include "core/local/local_source.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/support/files.h"

namespace fw::test {
namespace {

using namespace std::chrono_literals;

Action actionOn(ActionKind kind, std::string target) {
    Action action;
    action.kind = kind;
    action.target = std::move(target);
    return action;
}

Scene counterScene(const std::string& step = "1") {
    return jsonScene(probed("door") + withLua("counter", "function update(self, dt) self.n = (self.n or 0) + " + step +
                                                             " self.dt = dt end"));
}

double fieldOf(const Player& player, std::string_view name) {
    return std::get<double>(findField(stateOf(player, "counter").fieldsOf(0), name)->data);
}

TEST(Player, StepsBackThroughTheSameStopsAsForwards) {
    for (const Step unit : {Step::Call, Step::Phase, Step::Frame}) {
        const auto player = std::move(*Player::start(localSource({counterScene()}, debugRegistry())));
        std::vector<Position> stops;
        while (player->position().frame < 3) {
            stops.push_back(player->position());
            ASSERT_TRUE(player->step(unit));
        }
        for (; !stops.empty(); stops.pop_back()) {
            ASSERT_TRUE(player->step(unit, Direction::Backward));
            ASSERT_EQ(player->position(), stops.back());
        }
        EXPECT_FALSE(player->step(unit, Direction::Backward));
    }
}

TEST(Player, ShowsWhatOneCallChanged) {
    const auto player = playThrough(counterScene(), 1);
    const Serial counter = player->moment().find("counter");
    player->step(Step::Call);
    player->step(Step::Call);
    EXPECT_THAT(player->moment().changedProperties(counter), testing::IsEmpty());
    player->step(Step::Call);
    const auto changed = player->moment().changedProperties(counter);
    ASSERT_EQ(changed.size(), 1U);
    EXPECT_EQ(changed[0].name, "n");
    EXPECT_EQ(changed[0].before, Value(1));
}

TEST(Player, ADeletedObjectIsThereAgainInThePast) {
    const auto player = playThrough(counterScene(), 2);
    player->queue(actionOn(ActionKind::Remove, "door"));
    player->step(Step::Frame);
    EXPECT_THAT(player->moment().lastStep().deleted, testing::ElementsAre(player->moment().find("door")));
    EXPECT_FALSE(stateOf(*player, "door").alive());
    player->step(Step::Frame, Direction::Backward);
    EXPECT_EQ(player->moment().objects().front(), player->moment().find("door"));
}

TEST(Player, ActingInThePastBranches) {
    const auto player = playThrough(counterScene(), 5);
    player->queue(actionOn(ActionKind::Remove, "door"));
    player->step(Step::Frame);
    player->seekFrame(2);
    player->queue(actionOn(ActionKind::Disable, "counter"));
    player->finishJob();
    EXPECT_EQ(player->lastFrame(), 2);
    for (int count = 0; count < 6; ++count) {
        player->step(Step::Frame);
    }
    EXPECT_EQ(fieldOf(*player, "n"), 2);
    EXPECT_TRUE(stateOf(*player, "door").alive());
    EXPECT_EQ(player->setup().recording, (Recording{{3, actionOn(ActionKind::Disable, "counter")}}));
}

TEST(Player, ACancelledBranchLeavesTheRunAsItWas) {
    const auto player = playThrough(counterScene(), 9);
    player->seekFrame(5);
    player->queue(actionOn(ActionKind::Disable, "counter"));
    player->work(0ns);
    EXPECT_EQ(player->progress().done, 1);
    EXPECT_EQ(player->progress().total, 6); // The load too.
    player->cancel();
    EXPECT_EQ(player->lastFrame(), 9);
    EXPECT_THAT(player->queued(), testing::IsEmpty());
}

TEST(Player, ReplaysTheSameRecordingWithEdits) {
    const auto player = playThrough(counterScene(), 2);
    player->queue(actionOn(ActionKind::Remove, "door"));
    player->play(250ms);
    const Revision before = player->moment().revision();
    ASSERT_TRUE(player->replayWith({counterScene("10"), player->setup().recording}));
    player->finishJob();
    EXPECT_EQ(player->position(), player->history().endOf(3));
    EXPECT_EQ(fieldOf(*player, "n"), 30);
    EXPECT_EQ(fieldOf(*player, "dt"), 0.25);
    EXPECT_FALSE(stateOf(*player, "door").alive());
    EXPECT_TRUE(player->moment().changesSince(before).everything);
}

TEST(Player, AReplayUsesTheScriptsAsTheyWereUnlessAskedForEdits) {
    TempFolder folder;
    folder.write("n.lua", "function update(self) self.n = 1 end");
    Scene scene = jsonScene(objectWith("counter", "{`type`: `Script`, `file`: `n.lua`}"));
    scene.folder = folder.path();
    const auto player = playThrough(scene, 4, 1);
    folder.write("n.lua", "function update(self) self.n = 2 end");
    player->seekFrame(2);
    player->finishJob();
    EXPECT_EQ(fieldOf(*player, "n"), 1);
    ASSERT_TRUE(player->replayWith({scene, player->setup().recording}));
    player->finishJob();
    EXPECT_EQ(fieldOf(*player, "n"), 2);
}

TEST(Player, DroppedFramesAreReachedByReplay) {
    constexpr std::size_t budget = 20'000;
    const auto player = playThrough(counterScene(), 60, budget);
    EXPECT_LE(player->history().bytes(), budget);
    const FrameNumber first = player->history().firstFrame();
    ASSERT_GT(first, 10);
    player->seekFrame(first);
    ASSERT_TRUE(player->step(Step::Frame, Direction::Backward));
    EXPECT_TRUE(player->busy());
    player->finishJob();
    EXPECT_EQ(fieldOf(*player, "n"), static_cast<double>(first - 1));
    player->seekFrame(60);
    player->finishJob();
    EXPECT_EQ(fieldOf(*player, "n"), 60);
    EXPECT_TRUE(player->inPresent());
}

TEST(Player, PendingRequestsSayWhenTheyAreDue) {
    const Scene scene = jsonScene(probed("door") + probed("knob", "`parent`: `door`") +
                                      ruled("boss", inFrame(1, "enable", "door") + inFrame(1, "disable", "door") +
                                                        inFrame(1, "setAlarm", "knob", "`slot`: 0, `frames`: 4") +
                                                        inFrame(1, "spawn", "", "`prefab`: `Coin`")),
                                  "`prefabs`: {`Coin`: [" + probed("coin") + "]}");
    const auto player = playThrough(scene, 1);
    const Profile& profile = player->history().profile();
    std::vector<std::string> due;
    for (const PendingRequest& it : player->moment().pending()) {
        due.push_back(profile.nameOf(it.request.request) + " " + std::to_string(it.due.frame) + " " +
                      profile.nameOf(it.due.phase));
    }
    EXPECT_THAT(due, testing::ElementsAre("disable 2 state", "setAlarm 5 alarm", "spawn 2 spawn"));
    EXPECT_THAT(player->moment().aboutToChange(),
                testing::ElementsAre(player->moment().find("door"), player->moment().find("knob")));
}

/// The bytes that one more frame takes, with one spawn and one delete in it.
std::size_t bytesOfAFrameWith(int idleObjects) {
    std::string objects = ruled("gun", "{`on`: `update`, `do`: `spawn`, `prefab`: `Shot`}");
    for (int index = 0; index < idleObjects; ++index) {
        objects += probed("idle" + std::to_string(index));
    }
    const auto player = playThrough(
        jsonScene(objects, "`prefabs`: {`Shot`: [" + ruled("shot", "{`on`: `update`, `do`: `remove`}") + "]}"), 4);
    return player->history().frame(4).bytes;
}

TEST(History, AFrameTakesMemoryForItsChangesAndNotForItsObjects) {
    EXPECT_EQ(bytesOfAFrameWith(2000), bytesOfAFrameWith(200));
}

} // namespace
} // namespace fw::test
