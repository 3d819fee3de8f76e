// The world against EnTT, each keeping a hierarchy and updating it in scene order.

#include "tests/benchmarks/core/running_world.h"

#if __has_include(<entt/entity/registry.hpp>)
#include "tests/benchmarks/core/entt_world.h"

namespace fw::bench {
namespace {

/// Frames between EnTT's sorts. The best depends on the processor, so each run tries them.
constexpr std::array sortIntervals{1, 16, 32, 64, 128};
/// A multiple of each, so that a trial holds its full share of their sorts, and of our compaction.
constexpr int framesPerTrial = 128;

class ChurningEntt : public EnttWorld {
public:
    ChurningEntt() : EnttWorld(bigScene()), churn_(loaded()) {
        for (int frame = 0; frame < agingFrames; ++frame) {
            spawnAndDelete();
        }
        sort();
    }

    double timeFrame(int sortInterval) {
        return timed([&] {
                   for (int frame = 1; frame <= framesPerTrial; ++frame) {
                       spawnAndDelete();
                       if (frame % sortInterval == 0) {
                           sort();
                       }
                       update();
                   }
               }) /
               framesPerTrial;
    }

    [[nodiscard]] int fastestSortInterval() {
        std::pair fastest{std::numeric_limits<double>::max(), 0};
        for (int round = 0; round < 3; ++round) {
            for (const int interval : sortIntervals) {
                fastest = std::min(fastest, {timeFrame(interval), interval});
            }
        }
        return fastest.second;
    }

private:
    void spawnAndDelete() {
        churn_.frame([this](entt::entity parent) { return spawn(parent); },
                     [this](entt::entity leaf) { removeLeaf(leaf); });
    }

    Churn<entt::entity> churn_;
};

// Whole frames on both sides: the spawns, the deletes, keeping the order, and the update.
void frameAgainstEntt(benchmark::State& state) {
    ChurningWorld world;
    ChurningEntt peer;
    const int interval = peer.fastestSortInterval();
    const auto runFrames = [&] {
        for (int frame = 0; frame < framesPerTrial; ++frame) {
            world.runFrame();
        }
    };
    compare(
        state, [&] { return timed(runFrames) / framesPerTrial; },
        "EnTT sorted every " + std::to_string(interval) + " frames", [&] { return peer.timeFrame(interval); },
        fasterBy(5));
    if (peer.countTurnedByUpdate() != world->objectCount()) {
        state.SkipWithError("EnTT does not update as many objects as the world");
    }
}

// One trial is a disable and an enable. For the world that is the request, and all from `between` through `events`.
void toggleSubtree(benchmark::State& state) {
    Scene scene = bigScene();
    for (std::size_t index = 100; index < 10'000; index += 100) {
        scene.objects[index].parent = scene.objects[0].id;
    }
    RunningWorld world(scene);
    const ObjectHandle top = world->findById(scene.objects[0].id);
    EnttWorld peer(scene);
    const auto toggle = [&] {
        const double seconds = timed([&] { world->toggle(top); });
        return seconds + world.timePhases(Phase::Between, Phase::Events);
    };
    const auto peerToggle = [&](bool enabled) {
        const double seconds = timed([&] { peer.setEnabled(peer.loaded()[0], enabled); });
        peer.update();
        return seconds;
    };
    compare(
        state, [&] { return toggle() + toggle(); }, "EnTT",
        [&] {
            const double off = peerToggle(false);
            return off + peerToggle(true);
        },
        atMost(1));
}

} // namespace
} // namespace fw::bench

#else

namespace fw::bench {
namespace {

void frameAgainstEntt(benchmark::State& state) {
    skip(state, "EnTT is not installed");
}

void toggleSubtree(benchmark::State& state) {
    skip(state, "EnTT is not installed");
}

} // namespace
} // namespace fw::bench

#endif

namespace fw::bench {

BENCHMARK(frameAgainstEntt)->Iterations(11);
BENCHMARK(toggleSubtree)->Iterations(100);

} // namespace fw::bench
