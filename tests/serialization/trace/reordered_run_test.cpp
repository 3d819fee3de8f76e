#include "core/debug/playback/player.h"
#include "core/local/local_source.h"
#include "serialization/run/run_file.h"
#include "tests/serialization/scene/scene_test.h"

namespace fw::test {
namespace {

using testing::HasSubstr;

/// Each call appends a digit to the x of `log`: 1 and 2 from the hero's components, and 3 from a spawn.
class ReorderedRun : public SceneFileTest {
protected:
    static std::string appending(int digit) {
        return R"({"type": "Script", "source": "function update() if world.frame() == 2 then )"
               "local log = world.find('log') log.position = vec(log.position.x * 10 + " +
               std::to_string(digit) + R"(, 0, 0) end end"})";
    }

    [[nodiscard]] std::unique_ptr<Player> played(RunSetup setup) const {
        auto player = std::move(*Player::start(localSource(std::move(setup), registry)));
        player->seekFrame(2);
        player->finishJob();
        return player;
    }

    [[nodiscard]] std::unique_ptr<Player> savedAndReplayed(const RaceMode& mode) const {
        const auto file = folder.path() / "a.fwrun";
        EXPECT_TRUE(saveRun(runToSave(*played({.scene = scene, .lastFrame = 2, .race = mode})), file, registry));
        return played(loadRun(file, registry)->setup);
    }

    static float orderIn(const Player& player) {
        return player.moment().transform(player.moment().find("log")).position.x;
    }

    const Scene scene = parse(withObjects(R"({"id": "log", "components": [{"type": "Rules", "rules": [
                                    {"on": "init", "do": "spawn", "prefab": "Coin"}]}]},
                                {"id": "hero", "components": [)" +
                                              appending(1) + ',' + appending(2) + "]}",
                                          R"("prefabs": {"Coin": [{"components": [)" + appending(3) + "]}]}, "))
                            .scene;
};

TEST_F(ReorderedRun, ReplaysInTheOrderInWhichItWasSaved) {
    EXPECT_EQ(orderIn(*savedAndReplayed({})), 123);
    EXPECT_EQ(orderIn(*savedAndReplayed({.swapped = SwappedComponents{"hero", 0, 1}})), 213);
    const auto early = savedAndReplayed({.early = EarlySpawns{"Coin#", "hero"}});
    EXPECT_EQ(orderIn(*early), 312);
    EXPECT_EQ(replayWarning(early->setup()), "");
}

TEST_F(ReorderedRun, AReplayWithEditsHasTheScenesOwnOrder) {
    const auto player =
        savedAndReplayed({.swapped = SwappedComponents{"hero", 0, 1}, .early = EarlySpawns{"Coin#", "hero"}});
    EXPECT_EQ(orderIn(*player), 321);
    ASSERT_TRUE(player->replayWith({scene, player->setup().recording}));
    player->finishJob();
    EXPECT_EQ(orderIn(*player), 123);
}

TEST_F(ReorderedRun, ABadOrderIsRefused) {
    const auto errorWith = [&](const std::string& members) {
        const std::string start = R"({"format": "framewalk-run", "version": 1, "lastFrame": 0,
            "moment": {"frame": 0, "span": 0, "call": 0},)";
        return loadRun(folder.write("r.fwrun", start + '\n' + members + '}'), registry).error().text();
    };
    EXPECT_THAT(errorWith(R"("swapped": [], "random": "perObject")"),
                HasSubstr(R"(3:12: "swapped" must be an object)"));
    EXPECT_THAT(errorWith(R"("random": "perObject", "swapped": {"object": "a", "first": 0, "second": 65536})"),
                HasSubstr(R"("second" must be a component's index)"));
    EXPECT_THAT(errorWith(R"("random": "perFrame", "early": {"spawn": "Coin#"})"),
                HasSubstr(R"("sibling" must be an id)"));
    EXPECT_THAT(errorWith(R"("early": {"spawn": "Coin#", "sibling": "a"})"),
                HasSubstr(R"("random" must be "perObject" or "perFrame" in a run with "early")"));
}

} // namespace
} // namespace fw::test
