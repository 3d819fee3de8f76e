#include "core/debug/why/why.h"
#include "core/local/local_source.h"
#include "core/plugin/plugin_loader.h"
#include "core/worker/worker_source.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/core/debug/meddling_scene.h"
#include "tests/core/debug/moment_dump.h"
#include "tests/core/worker/counting_source.h"
#include "tests/support/answers.h"
#include "tests/support/random_scene.h"

#include <rapidcheck.h>

namespace fw::test {
namespace {

/// State that only a copy of the process holds: a coroutine, upvalues and the random sequence, with bodies that never
/// rest.
constexpr const char* juggler = R"(
local throws = 0
local routine = coroutine.wrap(function(self)
  while true do
    for _ = 1, math.random(5, 25) do coroutine.yield() end
    throws = throws + 1
    self.log[throws % 5 + 1] = {throws, self.object.position}
    self.object.position = {20 + math.random(), 2, math.random()}
    self.object:applyImpulse({math.random(), 3, 0}, self.object.position + vec(0.2, 0, 0))
    if self.thing and self.thing:isAlive() then self.thing:remove() end
    self.thing = world.spawn('Thing', {position = {20, 4, 0}})
  end
end)
function init(self) self.log = {} self.hits = 0 end
function update(self, dt) self.dt = dt routine(self) end
function onCollision(self) self.hits = self.hits + 1 end
function onKeyPress(self) self.hits = 0 self.object:applyImpulse({0, 9, 0}) end
)";

Registry withOrbit() {
    Registry registry = Registry::withBuiltIns();
    if (const auto loaded = loadPlugin(FRAMEWALK_ORBIT_PLUGIN, registry); !loaded) {
        throw std::runtime_error(loaded.error().text());
    }
    return registry;
}

RunSetup jugglingRun(std::uint64_t seed, FrameNumber frames) {
    RunSetup setup{.scene = meddlingScene(seed), .lastFrame = frames};
    const auto add = [&](const char* id, DVec3 position, std::vector<ComponentData> components) {
        SceneObject& object = setup.scene.objects.emplace_back();
        object.id = id;
        object.transform.position = position;
        object.components = std::move(components);
    };
    add("floor", {20, -1, 0}, {{"Collider", "", {{"size", DVec3(9, 1, 9)}}}});
    add("ball", {20, 2, 0}, {{"Collider", "", {}}, {"RigidBody", "", {}}, {"Script", "", {{"source", juggler}}}});
    add("moon", {0, 9, 0}, {{"Orbit", "", {{"around", ObjectRef{"ball"}}}}});
    Dice dice(seed);
    for (FrameNumber frame = 1; frame <= frames; frame += dice.between(1, 9)) {
        setup.recording.push_back({frame, dice.oneIn(4)
                                              ? Input(KeyInput{"A", dice.oneIn(2)})
                                              : Input(std::chrono::nanoseconds(dice.between(1, 40) * 1'000'000))});
    }
    return setup;
}

void goTo(Player& player, Position position) {
    player.seek(position);
    player.finishJob();
}

std::string writesText(Player& player, const ValueAddress& value) {
    player.askWrites(value);
    player.finishJob();
    const ValueWrites& found = player.writes()->writes.value();
    std::string text = valueText(found.value, Digits::Exact);
    for (const ValueWrite& write : found.writes) {
        text += ' ' + valueText(write.from.value_or("?"), Digits::Exact) + '@' + std::to_string(write.time.before) +
                write.object + write.enginePart + write.source.text();
    }
    return text;
}

TEST(Checkpoints, AMomentReachedFromOneEqualsTheOneFirstPlayedWithLuaPhysicsAndAPlugin) {
    const Registry registry = withOrbit();
    const Workers workers(registry);
    const auto property = [&](std::uint64_t seed) {
        constexpr FrameNumber frames = 600;

        const RunSetup setup = jugglingRun(seed, frames);
        const auto first = std::move(*Player::start(localSource(setup, registry)));
        goTo(*first, endOfFrame(frames));
        RC_PRE(first->history().lastFrame() == frames);

        FrameNumber ran = 0;
        const std::size_t budget = std::max<std::size_t>(first->history().bytes() / 6, 300'000);
        const auto player = std::move(*Player::start(countingFrames(workers.source(setup), ran), budget));
        goTo(*player, endOfFrame(frames));
        RC_ASSERT(firstDifference(dumpOf(first->moment(), Past::Any), dumpOf(player->moment(), Past::Any)) == "");
        RC_ASSERT(player->history().firstFrame() > 400);

        Dice dice(seed);
        for (const FrameNumber from : {384, 192, 0, 384}) {
            const FrameNumber frame = from + dice.between(2, 12);
            const auto spans = static_cast<int>(first->history().frame(frame).spans.size());
            goTo(*first, {frame, static_cast<std::uint32_t>(dice.between(0, spans)),
                          static_cast<std::uint32_t>(dice.between(0, 4))});
            goTo(*first, first->position());
            ran = 0;
            goTo(*player, first->position());
            RC_ASSERT(ran == frame - from); // So it did begin at the checkpoint.
            RC_ASSERT(firstDifference(dumpOf(first->moment(), Past::Any), dumpOf(player->moment(), Past::Any)) == "");
        }
        for (const ValueAddress& value : {ValueAddress{"ball", ValueAddress::Kind::Field, 2, {"log"}},
                                          ValueAddress{"ball", ValueAddress::Kind::Transform, 0, {"position"}},
                                          ValueAddress{"moon", ValueAddress::Kind::Field, 0, {"angle"}}}) {
            RC_ASSERT(writesText(*first, value) == writesText(*player, value));
        }

        // A branch from there goes on as a run does that had its input from the start.
        player->queue(KeyInput{"B", true});
        player->finishJob();
        for (int step = 0; step < 20; ++step) {
            player->step(Step::Frame);
        }
        const auto fresh = std::move(*Player::start(localSource(player->setup(), registry)));
        goTo(*fresh, player->position());
        RC_ASSERT(firstDifference(dumpOf(fresh->moment(), Past::Any), dumpOf(player->moment(), Past::Any)) == "");
    };
    forRandomSeeds(property, 12);
}

TEST(Branch, LeavesTheHistoryOfARunThatNeverWentFurther) {
    forRandomSeeds([](std::uint64_t seed) {
        const auto player = playThrough(meddlingScene(seed), 9);
        player->seekFrame(static_cast<FrameNumber>(seed % 6));
        player->queue(std::chrono::nanoseconds(std::chrono::milliseconds(40)));
        player->finishJob();
        for (int step = 0; step < 3; ++step) {
            player->step(Step::Frame);
        }
        const auto fresh = std::move(*Player::start(localSource(player->setup(), debugRegistry())));
        for (FrameNumber frame = player->lastFrame(); frame >= 0; --frame) {
            goTo(*fresh, endOfFrame(frame));
            goTo(*player, endOfFrame(frame));
            RC_ASSERT(firstDifference(dumpOf(fresh->moment()), dumpOf(player->moment())) == "");
        }
        for (Seq seq = 0; seq < fresh->history().seqAt(fresh->history().end()); ++seq) {
            RC_ASSERT(fresh->history().effectsOf(seq) == player->history().effectsOf(seq));
        }
    });
}

class LongRun : public testing::Test {
protected:
    static constexpr FrameNumber frames = 9000;

    void SetUp() override {
        const Scene scene =
            jsonScene(probed("door") + withLua("npc", R"(function init(self) self.hp = 100 self.t = 0 end
function update(self)
  self.t = self.t + 1
  if self.t == 40 then world.find('door'):setEnabled(false) end
  if self.t == 50 then
    self.hp = 7
  end
end)"));
        player_ = std::move(
            *Player::start(countingFrames(workers_.source({.scene = scene, .lastFrame = frames}), ran_), 1'000'000));
        goTo(*player_, endOfFrame(frames));
    }

    /// The frames that it runs.
    FrameNumber costOf(const std::function<void()>& command) {
        ran_ = 0;
        command();
        player_->finishJob();
        return ran_;
    }
    [[nodiscard]] Value field(const char* name) const { return *findField(stateOf(*player_, "npc").fieldsOf(0), name); }

    Workers workers_{debugRegistry()};
    FrameNumber ran_ = 0;
    std::unique_ptr<Player> player_;
};

TEST_F(LongRun, AnyFrameIsNearACheckpointAndTheLastMinuteNearer) {
    ASSERT_GT(player_->history().firstFrame(), 8000);
    EXPECT_LE(costOf([&] { player_->seekFrame(4607); }), 2306);
    EXPECT_EQ(field("t"), Value(4607));
    EXPECT_LE(costOf([&] { player_->seekFrame(frames - 3600); }), 194);
    EXPECT_EQ(field("t"), Value(frames - 3600));
    EXPECT_EQ(costOf([&] { player_->seekFrame(frames); }), 0) << "the latest frames are still there";
    EXPECT_EQ(field("t"), Value(frames));
    EXPECT_LT(player_->checkpoints().count(), 45U);
}

TEST_F(LongRun, AWriteOfLongAgoIsFoundWithoutAReplayOfAllSince) {
    player_->seekFrame(frames - 5);
    EXPECT_LE(costOf([&] { player_->askWrites({"npc", ValueAddress::Kind::Field, 0, {"hp"}}); }), 194);
    const std::vector<ValueWrite> writes = player_->writes()->writes->writes;
    ASSERT_EQ(writes.size(), 2U);
    EXPECT_EQ(writes[0].frame, 50);
    EXPECT_EQ(writes[0].source.text(), "npc[0]:6");
    EXPECT_EQ(costOf([&] { player_->seek(writes[0].frame, writes[0].time); }), 50);
    EXPECT_EQ(field("hp"), Value(7));
    player_->step(Step::Call, Direction::Backward);
    EXPECT_EQ(field("hp"), Value(100));
}

TEST_F(LongRun, WhyKnowsACauseFromBeforeTheCheckpoint) {
    costOf([&] { player_->seekFrame(5000); });
    ASSERT_GT(player_->history().firstFrame(), 4000);
    EXPECT_THAT(plainTextOf(explain(player_->moment(), player_->moment().find("door")).front()),
                testing::HasSubstr("npc asked for that in update of frame 40 (npc[0]:4); it took effect in frame 41"));
}

TEST_F(LongRun, BreakpointsAreFoundBackwardsThroughDroppedFrames) {
    player_->setBreakpoints({{breakOn::Line{"npc[0]", 3, "self.t == 2500"}}, {breakOn::Change{"hp"}}});
    costOf([&] { player_->runToBreakpoint(Direction::Backward); });
    ASSERT_NE(player_->line(), nullptr);
    EXPECT_EQ(player_->position().frame, 2501);
    costOf([&] { player_->runToBreakpoint(Direction::Backward); });
    EXPECT_EQ(player_->position().frame, 50);
    EXPECT_EQ(player_->hit()->breakpoint, 1U);
}

TEST_F(LongRun, PlayingOnFromADroppedFrameJoinsTheLatestFrames) {
    const FrameNumber kept = player_->history().firstFrame();
    costOf([&] { player_->seekFrame(kept - 3); });
    while (!player_->inPresent()) {
        const FrameNumber frame = player_->position().frame;
        ASSERT_TRUE(player_->play(std::nullopt));
        player_->finishJob();
        ASSERT_EQ(field("t"), Value(frame + 1));
    }
    EXPECT_EQ(costOf([&] { player_->step(Step::Frame); }), 1);
    EXPECT_EQ(player_->lastFrame(), frames + 1);
}

} // namespace
} // namespace fw::test
