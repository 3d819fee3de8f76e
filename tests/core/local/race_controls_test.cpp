#include "core/local/lineages.h"
#include "core/local/local_source.h"
#include "core/world/engine_profile.h"
#include "tests/core/script/script_run.h"

namespace fw::test {
namespace {

/// What the scripts print in a run of that setup.
Lines printedInRaceMode(RunSetup setup, FrameNumber lastFrame) {
    struct Printed final : Observer {
        Lines lines;
        void record(const Record& record) override {
            if (const auto* message = std::get_if<MessageRecord>(&record.what)) {
                lines.push_back(message->text);
            }
        }
    } printed;
    const auto source = localSource(std::move(setup), scriptRegistry());
    EXPECT_TRUE(source->start(printed));
    for (FrameNumber frame = 1; frame <= lastFrame; ++frame) {
        source->nextFrame();
    }
    return printed.lines;
}

TEST(RaceControls, GiveEachObjectItsOwnRandomNumbersWhateverTheOrder) {
    const std::string sender =
        "local n = math.random() function init() print(n, math.random()) world.find('m'):send('x') end";
    RunSetup setup{
        .scene =
            sceneOf({scripted("a", sender), scripted("b", sender),
                     scripted("m", "function onEvent(self, event) if event.sender then print(math.random()) end end")}),
        .race = RaceMode{}};
    const Lines authored = printedInRaceMode(setup, 1);
    ASSERT_EQ(authored.size(), 4U);
    std::swap(setup.scene.objects[0], setup.scene.objects[1]);
    EXPECT_THAT(printedInRaceMode(setup, 1), testing::ElementsAre(authored[1], authored[0], authored[3], authored[2]));
    EXPECT_NE(authored[0], authored[1]);
    EXPECT_NE(authored[2], authored[3]);
}

TEST(RaceControls, SilenceAnObjectFromTheGivenPhaseOn) {
    const std::string talker = "function update(self) print(self.object.id) end";
    Lineages lineages;
    lineages.introduce({1, "a"});
    const RunSetup setup{.scene = sceneOf({scripted("a", talker), scripted("b", talker)}),
                         .race = RaceMode{.suppressed = {{2, idOf(Phase::Update), {lineages.of(1)}}}}};
    EXPECT_THAT(printedInRaceMode(setup, 3), testing::ElementsAre("a", "b", "b", "b"));
}

} // namespace
} // namespace fw::test
