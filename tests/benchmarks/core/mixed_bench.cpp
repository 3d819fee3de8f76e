// The world against the floor, with several component types mixed. No stretch of one type is left for us to inline.

#include "tests/benchmarks/core/running_world.h"
#include "tests/benchmarks/floor_object.h"

#include <new>

namespace fw::bench {
namespace {

/// Each object's kind, in scene order.
using Mix = std::vector<std::size_t>;

constexpr std::size_t mixedObjects = 100'000;

std::string turnerName(std::size_t kind) {
    return "Turner" + std::to_string(kind);
}

/// Does the work of the `MixedFloorObject` of its kind.
template <std::size_t Kind>
struct Turner {
    float speed = 90;

    void update(Object& self, float seconds) const { self.rotateY(speed * seconds / (2U << Kind)); }

    static ComponentBuilder describe() { return component(turnerName(Kind), property("speed", &Turner::speed)); }
};

template <class Visit>
void forEachKind(const Visit& visit) {
    [&]<std::size_t... Kind>(std::index_sequence<Kind...>) {
        (visit(std::integral_constant<std::size_t, Kind>()), ...);
    }
    (std::make_index_sequence<mixedKinds>());
}

class MixedFloor {
public:
    explicit MixedFloor(const Mix& mix) : cells_(mix.size()) {
        forEachKind([&](auto kind) {
            static_assert(sizeof(MixedFloorObject<kind()>) == sizeof(Cell));
            for (std::size_t index = 0; index < mix.size(); ++index) {
                if (mix[index] == kind()) {
                    new (&cells_[index]) MixedFloorObject<kind()>();
                }
            }
        });
    }

    void update() {
        for (Cell& cell : cells_) {
            std::launder(reinterpret_cast<FloorObject*>(&cell))->update(1.0F / 60);
        }
    }

private:
    struct alignas(FloorObject) Cell {
        std::array<std::byte, sizeof(FloorObject)> bytes;
    };

    std::vector<Cell> cells_;
};

void compareMix(benchmark::State& state, const Mix& mix) {
    Registry registry = Registry::withBuiltIns();
    bool registered = true;
    forEachKind([&](auto kind) { registered = registry.add<Turner<kind()>>() && registered; });
    if (!registered) {
        state.SkipWithError("the component types are refused");
        return;
    }
    Scene scene = bigScene(static_cast<int>(mix.size() / 100));
    for (std::size_t index = 0; index < mix.size(); ++index) {
        scene.objects[index].components.front().type = turnerName(mix[index]);
    }
    RunningWorld world(scene, std::move(registry));
    if (!std::ranges::all_of(world->objects(),
                             [&](ObjectHandle handle) { return world->find(handle)->rotation().y != 0; })) {
        state.SkipWithError("not every object gets its update");
        return;
    }
    MixedFloor floor(mix);
    compare(
        state, [&] { return timed([&] { world->stepFrame(); }); }, "floor",
        [&] { return timed([&] { floor.update(); }); }, atMost(2));
}

void updateMixed(benchmark::State& state) {
    Mix mix(mixedObjects);
    std::ranges::generate(mix, [random = std::mt19937()]() mutable { return random() % mixedKinds; });
    compareMix(state, mix);
}
BENCHMARK(updateMixed)->Iterations(300);

// The processor foresees each call here, which helps the floor most.
void updateMixedInTurn(benchmark::State& state) {
    Mix mix(mixedObjects);
    std::ranges::generate(mix, [next = std::size_t{0}]() mutable { return next++ % mixedKinds; });
    compareMix(state, mix);
}
BENCHMARK(updateMixedInTurn)->Iterations(300);

} // namespace
} // namespace fw::bench
