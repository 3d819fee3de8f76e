// A game that changes its scene, waits and is edited gives one run, however that is stepped, resumed or saved.

#include "core/local/local_source.h"
#include "core/worker/worker_source.h"
#include "serialization/run/run_contents.h"
#include "serialization/run/run_file.h"
#include "tests/core/debug/moment_dump.h"
#include "tests/core/world/project_fixture.h"

namespace fw::test {
namespace {

class SceneReplay : public ProjectFixture {
protected:
    SceneReplay() {
        write("lib/count.lua", "return {n = require('lib.start')}");
        write("lib/start.lua", "return 10");
        write("lib/unused.lua", "return 0");
        write("scripts/game.lua", R"(local count = require("lib.count")
            properties = {pause = 0.2}
            function init(self)
              world.start(function()
                for round = 1, 1000 do
                  world.wait(self.pause)
                  count.n = count.n + math.random(9)
                  print(count.n, world.scene(), #world.findTagged("box"))
                  world.spawn("Spark", {rotation = {0, round, 0}, properties = {life = round % 5 + 1}})
                  world.waitFrames(3)
                  if round % 3 == 0 then world.restartScene()
                  else world.loadScene(round % 3 == 1 and "levels/" .. "two.json" or "scenes/one.json") end
                end
                world.loadScene("levels/end.json")
              end)
            end)");
        write("scripts/spark.lua", R"(properties = {life = 1}
            function init(self) world.start(function() world.waitFrames(self.life) self.object:remove() end) end
            function update(self) self.age = (self.age or 0) + 1 end
            function destroy(self) print("out", self.age) end)");
        write("things/box.json", R"({"format": "framewalk-prefab", "version": 1, "objects": [
            {"id": "box", "tags": ["box"], "components": [{"type": "Collider"}, {"type": "RigidBody"}, {"type": "Probe"}]}]})");
        writeScene("levels/two.json", R"("settings": {"frameRate": 50}, "prefabs": {"Box": "../things/box.json"},
            "objects": [{"id": "wall", "prefab": "Box"}, {"id": "top", "prefab": "Box", "position": [0.3, 1, 0]}])");
        writeScene("levels/end.json", R"("objects": [{"id": "end", "components": [{"type": "Rules", "rules": [
            {"on": "update", "do": "loadScene", "scene": "levels/credits.json"}]}]}])");
        writeScene("levels/credits.json", R"("objects": [])");
        writeScene("levels/unused.json", R"("objects": [])");
        setup.scene = firstScene(R"("prefabs": {"Spark": [{"id": "s", "components": [
            {"type": "Script", "file": "../scripts/spark.lua"}, {"type": "Spin"}]}]}, "objects": [
            {"id": "wall", "components": [{"type": "Probe"}, {"type": "Light", "disabled": true}]},
            {"id": "game", "persistent": true, "components": [{"type": "Script", "file": "../scripts/game.lua"},
                                                              {"type": "Collider"}, {"type": "RigidBody"}]}])");
        setup.recording = {{20, Action{.kind = ActionKind::Set, .target = "game", .properties = {{"pause", 0.1}}}},
                           {40, act(ActionKind::Disable, "game")},
                           {45, act(ActionKind::Enable, "game")}};
        setup.readScene = readSceneFile;
        setup.lastFrame = 600;
    }

    static void playTo(Player& player, FrameNumber frame) {
        player.seek(endOfFrame(frame));
        player.finishJob();
        EXPECT_EQ(player.position().frame, frame);
    }

    RunSetup setup;
};

TEST_F(SceneReplay, PausingAtEveryCallChangesNothing) {
    TestWorld running(setup.scene, withScenes(setup.recording));
    TestWorld paused(setup.scene, withScenes(setup.recording));
    std::set<std::string> scenes;
    for (int frame = 0; frame <= 90; ++frame) {
        running->stepFrame();
        while (paused->frame() == frame) {
            const std::size_t before = paused.calls("").size();
            paused->stepCall();
            ASSERT_LE(paused.calls("").size(), before + 1) << "frame " << frame;
        }
        ASSERT_EQ(paused.state(), running.state()) << "frame " << frame;
        scenes.insert(running->scenePath());
    }
    EXPECT_EQ(paused.trace(), running.trace());
    EXPECT_THAT(running.codes(), testing::IsEmpty());
    EXPECT_EQ(scenes.size(), 2U);
}

TEST_F(SceneReplay, ACheckpointResumesAcrossChangesWithoutReadingAFileAgain) {
    constexpr FrameNumber frames = 600;
    const Workers workers(registry);
    const auto whole = std::move(*Player::start(localSource(setup, registry)));
    playTo(*whole, frames);
    const auto player = std::move(*Player::start(workers.source(setup), whole->history().bytes() / 8));
    playTo(*player, frames);
    ASSERT_GT(player->history().firstFrame(), 230);
    std::filesystem::remove_all(folder.path() / "game/levels");
    for (const FrameNumber frame : {230, 17, 420, 599}) {
        playTo(*whole, frame);
        playTo(*player, frame);
        EXPECT_EQ(firstDifference(dumpOf(whole->moment(), Past::Any), dumpOf(player->moment(), Past::Any)), "")
            << frame;
    }
}

TEST_F(SceneReplay, ASavedRunHoldsWhatItReadOrCanReachAndGoesOnElsewhere) {
    const auto player = std::move(*Player::start(localSource(setup, registry)));
    playTo(*player, 30);
    EXPECT_THAT(filesNeedingConsent(player->setup(), registry), testing::IsEmpty());
    ASSERT_TRUE(saveRun(runToSave(*player), folder.path() / "a.fwrun", registry, {}));
    playTo(*player, 90);
    std::filesystem::remove_all(folder.path() / "game");

    const auto run = loadRun(folder.path() / "a.fwrun", registry);
    ASSERT_TRUE(run) << run.error().text();
    using testing::Key;
    EXPECT_THAT(run->setup.files, testing::ElementsAre(Key("../levels/credits.json"), Key("../levels/end.json"),
                                                       Key("../levels/two.json"), Key("../lib/count.lua"),
                                                       Key("../lib/start.lua"), Key("../scripts/game.lua"),
                                                       Key("../scripts/spark.lua"), Key("../things/box.json")));
    const auto replay = std::move(*Player::start(localSource(run->setup, registry)));
    playTo(*replay, 90);
    EXPECT_EQ(replay->setup().digest.differsByFrame, std::nullopt);
    EXPECT_EQ(firstDifference(dumpOf(player->moment()), dumpOf(replay->moment())), "");
}

TEST_F(SceneReplay, OneSideOfARaceKeepsTheOrderOfALaterSceneWhenSaved) {
    setup.race = RaceMode{.laterOrders = {{"levels/two.json", "", {"top", "wall"}}}};
    const auto player = std::move(*Player::start(localSource(setup, registry)));
    playTo(*player, 17);
    ASSERT_TRUE(saveRun(runToSave(*player), folder.path() / "a.fwrun", registry, {}));
    const auto replay =
        std::move(*Player::start(localSource(loadRun(folder.path() / "a.fwrun", registry)->setup, registry)));
    playTo(*replay, 17);
    EXPECT_LT(replay->moment().find("top"), replay->moment().find("wall")); // Serials rise as objects are created.
    EXPECT_NE(replay->moment().find("top"), noObject);
}

TEST_F(SceneReplay, ASceneThatWasMissingStaysMissingForThatRun) {
    setup.recording = {{1, Action{.kind = ActionKind::LoadScene, .scene = "late.json"}}};
    const auto player = std::move(*Player::start(localSource(setup, registry), 0));
    playTo(*player, 2);
    const Lines first = dumpOf(player->moment(), Past::Any);
    playTo(*player, 9);
    writeScene("late.json", R"("objects": [{"id": "late"}])");
    playTo(*player, 2);
    EXPECT_EQ(firstDifference(first, dumpOf(player->moment(), Past::Any)), "");
    EXPECT_FALSE(usableFilesOf(player->setup(), registry).contains("../late.json"));
}

TEST_F(SceneReplay, ASavedRunDoesNotHoldAnotherFileThatWasTakenForAScene) {
    write("keys.json", R"({"password": "hunter2"})");
    setup.recording = {{1, Action{.kind = ActionKind::LoadScene, .scene = "keys.json"}}};
    const auto player = std::move(*Player::start(localSource(setup, registry)));
    playTo(*player, 2);
    ASSERT_TRUE(player->setup().files.contains("../keys.json"));
    ASSERT_TRUE(saveRun(runToSave(*player), folder.path() / "a.fwrun", registry, {}));
    EXPECT_THAT(readBytes(folder.path() / "a.fwrun"), testing::Not(testing::HasSubstr("hunter2")));
}

} // namespace
} // namespace fw::test
