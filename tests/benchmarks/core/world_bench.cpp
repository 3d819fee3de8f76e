// The world against the floor: a packed array in scene order, with one virtual call each.

#include "tests/benchmarks/core/running_world.h"
#include "tests/benchmarks/floor_object.h"

namespace fw::bench {
namespace {

class Floor {
public:
    double operator()() {
        return timed([this] {
            for (FloorObject& spinner : spinners_) {
                FloorObject* object = &spinner;
                asm("" : "+r"(object)); // Hides its type from the compiler, so that the call stays virtual.
                object->update(1.0F / 60);
            }
        });
    }

private:
    std::vector<FloorObject> spinners_{100'000};
};

void updateFresh(benchmark::State& state) {
    RunningWorld world(bigScene());
    compare(
        state, [&] { return timed([&] { world->stepFrame(); }); }, "floor", Floor(), atMost(2));
}
BENCHMARK(updateFresh)->Iterations(300);

// The churn goes on, so compaction never gets to finish.
void updateAged(benchmark::State& state) {
    ChurningWorld world;
    compare(
        state,
        [&] {
            world.request();
            return world.timePhases(Phase::Update, Phase::Update);
        },
        "floor", Floor(), atMost(2));
}
BENCHMARK(updateAged)->Iterations(300);

void frameWithSpawnsAndDeletes(benchmark::State& state) {
    ChurningWorld world;
    compare(
        state, [&] { return timed([&] { world.runFrame(); }); }, "floor", Floor(), atMost(10));
}
BENCHMARK(frameWithSpawnsAndDeletes)->Iterations(300);

void compareBytesPerObject(benchmark::State& state, int frames) {
    compare(
        state,
        [=] {
            const double before = heapBytes();
            ChurningWorld world(1000, frames);
            return (heapBytes() - before - world.ownBytes()) / static_cast<double>(world->objectCount());
        },
        "allowance", [] { return 256.0; }, atMost(1).inBytes());
}

void memoryFresh(benchmark::State& state) {
    compareBytesPerObject(state, 0);
}
BENCHMARK(memoryFresh)->Iterations(1);

void memoryAged(benchmark::State& state) {
    compareBytesPerObject(state, agingFrames);
}
BENCHMARK(memoryAged)->Iterations(1);

} // namespace
} // namespace fw::bench
