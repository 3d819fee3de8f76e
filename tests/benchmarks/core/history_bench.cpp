// Recording a run, and travelling through it.

#include "core/debug/playback/player.h"
#include "core/local/local_source.h"
#include "tests/benchmarks/big_scene.h"
#include "tests/benchmarks/compare.h"

#include <framewalk/world.h>

namespace fw::bench {
namespace {

const Registry& historyRegistry() {
    static const Registry registry = Registry::withBuiltIns();
    return registry;
}

/// Every object gets `update`, and 1,000 of them turn.
Scene sceneWithFewTurning(int roots = 1000) {
    Scene scene = bigScene(roots, {"Spin", {}, {{"speed", 0}}});
    for (std::size_t index = 0; index < scene.objects.size(); index += scene.objects.size() / 1000) {
        scene.objects[index].components.front().properties.clear();
    }
    return scene;
}

void playFrames(Player& player, int count) {
    for (int frame = 0; frame < count; ++frame) {
        player.step(Step::Frame);
    }
}

std::unique_ptr<Player> playerAfter(int frames, Scene scene) {
    auto player = std::move(*Player::start(localSource({std::move(scene)}, historyRegistry())));
    playFrames(*player, frames + 1);
    return player;
}

/// The seconds that so many frames take without a history.
Trial unrecorded(int frames) {
    const std::shared_ptr<World> world = std::move(*World::create(sceneWithFewTurning(), historyRegistry()));
    world->runThrough(2);
    return [=] { return timed([&] { world->runThrough(world->frame() + frames - 1); }); };
}

void recordingOnePercent(benchmark::State& state) {
    const auto player = playerAfter(2, sceneWithFewTurning());
    compare(
        state, [&] { return timed([&] { playFrames(*player, 10); }); }, "not recording", unrecorded(10), atMost(3));
}
BENCHMARK(recordingOnePercent)->Iterations(50);

/// What 256 frames add to the heap, with a spawn in each, so that no frame's calls are those of the last.
Trial historyGrowth(int roots) {
    const std::shared_ptr<Player> player = playerAfter(2, sceneWithFewTurning(roots));
    return [=] {
        Action spawn;
        spawn.kind = ActionKind::Spawn;
        spawn.prefab = "Leaf";
        const double before = heapBytes();
        for (int frame = 0; frame < 256; ++frame) {
            spawn.parent = "o" + std::to_string(frame * 37);
            player->queue(spawn);
            player->step(Step::Frame);
        }
        return heapBytes() - before;
    };
}

void historyMemoryAtTenTimesTheObjects(benchmark::State& state) {
    compare(state, historyGrowth(1000), "10,000 objects, same changes", historyGrowth(100), atMost(1.5).inBytes());
}
BENCHMARK(historyMemoryAtTenTimesTheObjects)->Iterations(3);

void steppingBackAFrame(benchmark::State& state) {
    const auto player = playerAfter(60, sceneWithFewTurning());
    compare(
        state, [&] { return timed([&] { player->step(Step::Frame, Direction::Backward); }); }, "an unrecorded frame",
        unrecorded(1), atMost(1));
}
BENCHMARK(steppingBackAFrame)->Iterations(50);

void seekingAcrossAThousandFrames(benchmark::State& state) {
    const auto player = playerAfter(1001, sceneWithFewTurning());
    const auto seek = [&] { player->seekFrame(player->position().frame == 1 ? 1001 : 1); };
    compare(
        state, [&] { return timed(seek); }, "running them unrecorded", unrecorded(1000), fasterBy(10));
}
BENCHMARK(seekingAcrossAThousandFrames)->Iterations(6);

} // namespace
} // namespace fw::bench
